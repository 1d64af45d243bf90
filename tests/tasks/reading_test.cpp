#include "support/support.h"
#include "support/tiny_model.h"
#include "tasks/reading/model.h"

namespace danwa::testing {
namespace {

using reading::Encoding;
using reading::Fusion;
using reading::GraphLayer;

/// With random weights, and windows of 14 tokens.
reading::Model tiny_reader(Encoding encoding, GraphLayer layer, Fusion fusion,
                           std::set<EdgeFamily> without = {}) {
  Bundle bundle = tiny_bundle();
  const reading::Settings settings{bundle.manifest.encoder,
                                   {16, 2, 20, 16, 2, 2, 2},
                                   encoding,
                                   layer,
                                   fusion,
                                   {std::move(without)},
                                   {"next", "hub", "coreference", "mini_hub", "dependency", "rst"}};
  settings.describe(bundle.manifest);
  const auto backend = nn::make_cpu_backend();
  TestWeights weights(*backend, true);
  const reading::Network network(settings, tokenizer_of(bundle)->special(), weights);
  bundle.weights = weights.stored;
  return {bundle, backend};
}

/// "We left. " again and again, with every layer.
Document parsed_passage(int sentences) {
  std::string text;
  for (int i = 0; i < sentences; ++i) text += "We left. ";
  Document document = read_plain_text(text);
  std::vector<LabelledSplit> splits;
  for (int i = 0; i < sentences; ++i) {
    const std::size_t at = 9 * i;
    document.sentences.push_back({at, at + 8});
    document.words.push_back({.span = {at, at + 2}, .head = 3 * i + 1, .relation = "nsubj"});
    document.words.push_back({.span = {at + 3, at + 7}, .relation = "root"});
    document.words.push_back({.span = {at + 7, at + 8}, .head = 3 * i + 1, .relation = "punct"});
    if (i > 0) splits.push_back({{0, i, i + 1}, {Nuclearity::ns, "cause"}});
  }
  document.edus = document.sentences;
  document.rst = tree_of(splits, sentences);
  return document;
}

class Readers : public ::testing::TestWithParam<std::tuple<Encoding, GraphLayer, Fusion>> {
 protected:
  reading::Model model =
      tiny_reader(std::get<0>(GetParam()), std::get<1>(GetParam()), std::get<2>(GetParam()));
  Threads threads{2};
  Question question{"so we", {"left", "rained, so we left, so we left, so it rained.", ""}};
};

TEST_P(Readers, AnOptionsScoreHangsNeitherOnItsPlaceNorOnOtherQuestions) {
  for (const int sentences : {1, 12}) {
    const Document passage = parsed_passage(sentences);
    const std::vector<float> alone = model.answer(passage, {&question, 1}, threads)[0];
    EXPECT_NEAR(alone[0] + alone[1] + alone[2], 1, 1e-6);
    EXPECT_GT(std::abs(alone[0] - alone[1]), 1e-4);
    // So many that a packed reader takes the passage more than once.
    std::vector<Question> many(sentences == 1 ? 150 : 2, {"rain", {"we", "so so"}});
    many.push_back({question.text, {question.options[2], question.options[0], question.options[1]}});
    EXPECT_THAT(model.answer(passage, many, threads).back(),
                ::testing::Pointwise(::testing::FloatNear(1e-6F), {alone[2], alone[0], alone[1]}));
  }
}

TEST_P(Readers, TheLastWindowAndTheLastTokenOfAnOptionCount) {
  Document passage = parsed_passage(12);
  const Answers before = model.answer(passage, {&question, 1}, threads);
  passage.text.replace(passage.text.rfind("left"), 4, "rain");
  const Answers after = model.answer(passage, {&question, 1}, threads);
  EXPECT_NE(after, before);
  question.options[1].back() = ',';
  EXPECT_NE(model.answer(passage, {&question, 1}, threads), after);
}

TEST_P(Readers, TheGraphCountsIfThereIsOne) {
  Document passage = parsed_passage(3);
  const Answers before = model.answer(passage, {&question, 1}, threads);
  passage.rst = tree_of({{{0, 1, 3}, {Nuclearity::sn, "cause"}}, {{1, 2, 3}, {Nuclearity::ns, "cause"}}}, 3);
  EXPECT_EQ(model.answer(passage, {&question, 1}, threads) != before, model.settings().has_graph());
}

INSTANTIATE_TEST_SUITE_P(All, Readers,
                         ::testing::Combine(::testing::Values(Encoding::packed, Encoding::separate),
                                            ::testing::Values(GraphLayer::rgcn, GraphLayer::gat,
                                                              GraphLayer::none),
                                            ::testing::Values(Fusion::joined, Fusion::gated)));

TEST(Reader, WithoutTheUpperLevelItNeedsNoTree) {
  Document passage = parsed_passage(3);
  passage.rst = {};
  passage.edus.clear();
  Threads threads(1);
  const std::vector<Question> questions = {{"so", {"we", "left"}}};
  const auto model = tiny_reader(Encoding::packed, GraphLayer::rgcn, Fusion::joined,
                                 {EdgeFamily::rst, EdgeFamily::mini_hub});
  EXPECT_EQ(model.answer(passage, questions, threads)[0].size(), 2);
  EXPECT_THAT(message_of<ModelError>([] {
                tiny_reader(Encoding::packed, GraphLayer::rgcn, Fusion::joined, {EdgeFamily::mini_hub});
              }),
              ::testing::HasSubstr("mini_hub"));
}

}  // namespace
}  // namespace danwa::testing
