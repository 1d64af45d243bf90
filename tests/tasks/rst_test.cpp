#include "doc/check.h"
#include "support/support.h"
#include "support/tiny_model.h"
#include "tasks/rst/tree_builder.h"

namespace danwa::testing {
namespace {

class Rst : public ::testing::Test {
 protected:
  Bundle bundle = tiny_bundle();
  std::shared_ptr<const nn::Backend> backend = nn::make_cpu_backend();
  std::unique_ptr<SubwordTokenizer> tokenizer = tokenizer_of(bundle);
  nn::StoredWeights weights{*backend, bundle.weights, "tiny"};
  rst::Network network{rst::Settings::from(bundle.manifest, "tiny"), tokenizer->special(), weights};
  rst::Model model{bundle, backend};
  Threads threads{3};
};

TEST_F(Rst, RandomWeightsGiveAValidTreeThatIsTheSameOnAnyThreads) {
  Threads one(1);
  for (const int words : {0, 1, 2, 30, 3000}) {
    for (const Decoder decoder : {Decoder::greedy, Decoder::mbr}) {
      Document parsed = tiny_document(words);
      Document alone = parsed;
      model.annotate(parsed, {decoder}, threads);
      model.annotate(alone, {decoder}, one);
      EXPECT_NO_THROW(check(parsed, "parse"));
      EXPECT_EQ(parsed.rst.nodes.size(), words == 0 ? 0 : 2 * parsed.edus.size() - 1);
      EXPECT_TRUE(parsed == alone) << words;
      EXPECT_EQ(parsed.edus.size() > rst::block_limit, words == 3000);
    }
  }
}

TEST_F(Rst, TheListedLabelsAreADistributionThatBeginsWithTheTreesOwn) {
  bundle.manifest.calibration = {{"label.slope", 0.5}, {"label.intercept", 0.5}};
  Document document = tiny_document(200);
  rst::Model(bundle, backend).annotate(document, {.top_k = 9}, threads);
  const std::vector<LabelledSplit> splits = splits_of(document.rst);
  auto split = splits.begin();
  for (const RstNode& node : document.rst.nodes) {
    ASSERT_EQ(node.labels.size(), node.first == node.last ? 0 : 3);
    if (node.labels.empty()) continue;
    EXPECT_EQ(node.labels[0].nuclearity + ":" + node.labels[0].relation, rst::name_of(split->label));
    EXPECT_NEAR(node.labels[0].probability, split++->label_probability.value_or(0), 1e-4);
    EXPECT_TRUE(std::ranges::is_sorted(node.labels, std::greater(), &LabelChoice::probability));
    EXPECT_NEAR(node.labels[0].probability + node.labels[1].probability + node.labels[2].probability, 1,
                1e-5);
  }
  EXPECT_GT(splits.size(), 10);
}

TEST_F(Rst, OnlyTheTreebanksLabelsAreGiven) {
  bundle.manifest.treebanks = {{"causes", "en", {"SN:cause"}}};
  Document document = tiny_document(200);
  rst::Model(bundle, backend).annotate(document, {}, threads);
  EXPECT_EQ(document.rst.relation_types, (std::vector<RelationType>{{"cause", false}}));
  for (const LabelledSplit& node : splits_of(document.rst)) EXPECT_EQ(rst::name_of(node.label), "SN:cause");
}

TEST_F(Rst, GivenWordsAndSentencesAreKeptWhole) {
  std::string text;
  for (int i = 0; i < 60; ++i) text += "so we left ";
  Document document = read_plain_text(text);
  for (std::size_t at = 0; at < text.size(); at += 11) {
    document.words.push_back({.span = {at, at + 5}});
    document.words.push_back({.span = {at + 6, at + 10}});
    if (at % 33 == 0) document.sentences.push_back({at, at + 32});
  }
  const std::vector<Span> sentences = document.sentences;
  model.annotate(document, {}, threads);
  EXPECT_EQ(document.sentences, sentences);
  for (const Span& edu : document.edus) EXPECT_NE(edu.start % 11, 3);
  for (const Span& sentence : sentences)
    EXPECT_EQ(std::ranges::count(document.edus, sentence.start, &Span::start), 1);
}

// More windows than a wave holds, and EDUs from one token to several windows long.
TEST_F(Rst, PoolingWindowByWindowEqualsPoolingTheWholeText) {
  std::vector<Token> tokens = tokenize(tiny_document(7000), *tokenizer, threads);
  std::vector<int> bounds;
  for (int t = 0; t < std::ssize(tokens); ++t) {
    const bool starts = t % 97 < 2 || (t > 8000 && t % 5 == 0);
    tokens[t].edu_break = starts ? Break::forced : Break::forbidden;
    if (starts) bounds.push_back(t);
  }
  const rst::Segmentation text = rst::segment(network, tokens, rst::Detail::vectors, threads);
  ASSERT_EQ(text.first_tokens, bounds);

  const auto windows = nn::windows_over(static_cast<int>(tokens.size()), 22, 4);
  ASSERT_GT(windows.size(), 512);
  bounds.push_back(static_cast<int>(tokens.size()));
  const rst::Pieces whole = network.edus.pool(network.segmenter(tokens, windows).states, bounds);
  const std::vector<float> expected = backend->values(
      network.edus.combine({&whole, 1}, nn::indices(0, static_cast<int>(bounds.size())), text.lengths));
  for (std::size_t i = 0; i < expected.size(); ++i)
    ASSERT_NEAR(text.vectors[i / 32][i % 32], expected[i], 1e-4) << i;
}

TEST_F(Rst, BlocksScoreASplitAsTheirEdusDo) {
  const nn::Tensor edus = backend->constant(normal_values(7 * 32, 1), 32);
  using enum rst::Level;
  const std::vector<rst::Level> levels = {edge, edu, paragraph, sentence, edu, sentence, paragraph, edge};
  const std::vector<int> bounds = {0, 2, 3, 7};
  const nn::Tensor means = backend->multiply(backend->segment_sum(edus, bounds),
                                             backend->constant(std::vector{0.5F, 1.0F, 0.25F}, 1));
  const rst::Units blocks{backend->gather(edus, {0, 2, 3}), backend->gather(edus, {1, 2, 6}), means, bounds,
                          levels};
  const auto scores = [&](const rst::Units& units, const std::vector<Split>& splits) {
    return backend->values(network.labels(network.labels.tables(units), splits));
  };
  EXPECT_THAT(scores(blocks, {{0, 1, 3}, {1, 2, 3}}),
              ::testing::Pointwise(::testing::FloatNear(1e-4F),
                                   scores(rst::Units::of_edus(edus, levels), {{0, 2, 7}, {2, 3, 7}})));
}

TEST_F(Rst, RequiredSpansAreNodesThroughSeveralTiersOfBlocks) {
  const rst::Segmentation text = rst::segment(network, tokenize(tiny_document(1500), *tokenizer, threads),
                                              rst::Detail::vectors, threads);
  const int edus = static_cast<int>(text.lengths.size());
  ASSERT_GT(edus, 200);
  const std::vector<std::pair<int, int>> required = {{3, 150}, {10, 14}, {14, 90}, {150, edus}};
  std::vector<int> depths(edus + 1);
  for (const auto& [start, end] : required) {
    for (int boundary = start + 1; boundary < end; ++boundary) ++depths[boundary];
  }
  const auto nodes =
      rst::build_tree(network, text, depths, {.labels = std::array{0, 1, 2}, .limit = 10}, threads);
  EXPECT_EQ(nodes.size(), edus - 1);
  for (const std::pair<int, int>& span : required) {
    EXPECT_EQ(
        std::ranges::count(nodes, span, [](const auto& n) { return std::pair(n.split.start, n.split.end); }),
        1);
  }
}

TEST_F(Rst, GivenEdusAreKeptEvenInsideAWord) {
  Document document = read_plain_text("It rained, so we left.");
  const std::vector<Span> given = document.edus = {{0, 5}, {5, 13}, {14, 22}};
  model.annotate(document, {}, threads);
  EXPECT_EQ(document.edus, given);
  EXPECT_EQ(document.rst.nodes.size(), 5);
}

TEST_F(Rst, AManifestThatDoesNotFitIsRefused) {
  const auto refusal = [&](auto change) {
    Bundle changed = bundle;
    change(changed.manifest);
    return message_of<ModelError>([&] { rst::Model(changed, backend); });
  };
  using ::testing::HasSubstr;
  EXPECT_THAT(refusal([](Manifest& m) { m.architecture_version = 2; }), HasSubstr("upgrade"));
  EXPECT_THAT(refusal([](Manifest& m) { m.sizes["window"] = 25; }), HasSubstr("positions"));
  EXPECT_THAT(refusal([](Manifest& m) { m.sizes.erase("edu"); }), HasSubstr("\"edu\""));
  EXPECT_THAT(refusal([](Manifest& m) { m.labels.pop_back(); }), HasSubstr("labels.output.weight"));
  EXPECT_THAT(refusal([](Manifest& m) { m.labels[0] = "cause"; }), HasSubstr("NS:"));
  EXPECT_THAT(refusal([](Manifest& m) { m.encoder.vocabulary = 5; }), HasSubstr("tokenizer"));
  EXPECT_THAT(refusal([](Manifest& m) { m.encoder.heads = 0; }), HasSubstr("heads"));
  EXPECT_THAT(refusal([](Manifest& m) { m.encoder.layers = 3; }), HasSubstr("encoder.layer.2."));
}

}  // namespace
}  // namespace danwa::testing
