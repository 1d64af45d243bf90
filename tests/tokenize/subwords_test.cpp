#include "tokenize/subwords.h"

#include "support/support.h"
#include "tokenize/samples.h"
#include "tokenize/tokens.h"

namespace danwa::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<Subword> encoded(const std::string& json, std::string_view text) {
  std::vector<Subword> pieces;
  load_tokenizer(json, "sample")->encode(text, pieces);
  return pieces;
}

std::string refusal(std::string json, std::string_view old, std::string_view replacement) {
  json.replace(json.find(old), old.size(), replacement);
  return message_of<ModelError>([&] { load_tokenizer(json, "t.json"); });
}

TEST(WordPiece, GivesIdsAndOffsetsAndFindsNoSpecialToken) {
  EXPECT_THAT(encoded(wordpiece_json(), "Rained [SEP] CAFÉ x"),
              ElementsAre(Subword{5, {0, 4}}, Subword{6, {4, 6}}, Subword{26, {7, 8}}, Subword{28, {8, 11}},
                          Subword{27, {11, 12}}, Subword{12, {13, 18}}, Subword{0, {19, 20}}));
  EXPECT_THAT(encoded(wordpiece_json(false), "Café"), ElementsAre(Subword{35, {0, 5}}));
  const auto tokenizer = load_tokenizer(wordpiece_json(), "sample");
  const auto [begin, end, mask, unknown] = tokenizer->special();
  EXPECT_THAT((std::vector{begin, end, mask, unknown, tokenizer->size()}), ElementsAre(1, 2, 3, 0, 38));
}

TEST(BytePairs, MergeByRankAndShareACharacter) {
  EXPECT_THAT(encoded(byte_pairs_json(), "aaa abé"),
              ElementsAre(Subword{258, {0, 2}}, Subword{'a', {2, 3}}, Subword{257, {4, 6}},
                          Subword{0xC3, {6, 8}}, Subword{0xA9, {6, 8}}));
  EXPECT_EQ(encoded(byte_pairs_json(), std::string(1 << 20, 'a')).size(), 1 << 19);
}

TEST(BytePairs, LetOnlyACharactersFirstPieceStartAnEdu) {
  const Document document{.text = "b\u00A0雨天", .paragraphs = {{{0, 9}}}};
  Threads threads(1);
  std::vector<std::pair<int, std::uint32_t>> breaks;
  for (const Token& token : tokenize(document, *load_tokenizer(byte_pairs_json(), "sample"), threads)) {
    if (token.edu_break != Break::forbidden) breaks.emplace_back(token.id, token.start);
  }
  EXPECT_THAT(breaks, ElementsAre(std::pair{'b', 0}, std::pair{' ', 3}, std::pair{0xE5, 6}));
}

TEST(TokenizerFile, NamesWhatIsNotSupported) {
  const std::string bert = wordpiece_json();
  const std::string gpt = byte_pairs_json();
  EXPECT_THAT(refusal(bert, "BertNormalizer", "NFKC"), HasSubstr("t.json: normalizer.type is NFKC"));
  EXPECT_THAT(refusal(bert, "BertPreTokenizer", "Metaspace"), HasSubstr("pre_tokenizer.type is Metaspace"));
  EXPECT_THAT(refusal(bert, "WordPiece", "WordLevel"), HasSubstr("model.type is WordLevel"));
  EXPECT_THAT(refusal(bert, R"("vocab": )", R"("vocab": [["a"]], "x": )"),
              HasSubstr("a piece and its score"));
  EXPECT_THAT(refusal(bert, R"("special": true)", R"("special": false)"),
              HasSubstr("added_tokens.0.special"));
  EXPECT_THAT(refusal(gpt, "null", "0.1"), HasSubstr("model.dropout is 0.1"));
}

TEST(TokenizerFile, NamesTheDamage) {
  const std::string bert = wordpiece_json();
  const std::string gpt = byte_pairs_json();
  EXPECT_THAT(refusal(bert, R"("it": 4)", R"("it": -4)"), HasSubstr("'it' has no valid id"));
  EXPECT_THAT(refusal(bert, R"("it": 4)", R"("it": 99999999999)"), HasSubstr("'it' has no valid id"));
  EXPECT_THAT(refusal(bert, "[MASK]", "mask"), HasSubstr("[MASK] is missing"));
  EXPECT_THAT(refusal(bert, "100", "true"), HasSubstr("max_input_chars_per_word is true"));
  EXPECT_THAT(refusal(bert, "null", std::string(100000, '[')), HasSubstr("nested too deeply"));
  EXPECT_THAT(refusal(gpt, "a a", "a z"), HasSubstr("'az', which is not in the vocabulary"));
  EXPECT_THAT(refusal(gpt, R"(["Ġa", "b"])", R"(["Ġa"])"), HasSubstr("not a pair"));
  EXPECT_THAT(refusal(gpt, R"("z")", R"("zz")"), HasSubstr("byte 122 has no piece"));
  for (std::size_t size = 0; size < bert.size(); size += 7) {
    EXPECT_THAT(refusal(bert, bert, bert.substr(0, size)), HasSubstr("not valid JSON"));
  }
}

}  // namespace
}  // namespace danwa::testing
