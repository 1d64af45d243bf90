#include "tokenize/tokens.h"

#include <random>

#include "base/unicode.h"
#include "support/support.h"
#include "tokenize/samples.h"

namespace danwa::testing {
namespace {

using ::testing::ElementsAre;

/// Plain text, with a paragraph between each two "\n\n".
Document plain(std::string text) {
  Document document{.text = std::move(text)};
  for (std::size_t start = 0; start < document.text.size();) {
    const std::size_t end = std::min(document.text.find("\n\n", start), document.text.size());
    document.paragraphs.push_back({{start, end}});
    start = end + 2;
  }
  return document;
}

const SubwordTokenizer& sample_tokenizer() {
  static const auto tokenizer = load_tokenizer(wordpiece_json(), "sample");
  return *tokenizer;
}

std::vector<Token> tokens_of(const Document& document, int thread_count = 1) {
  Threads threads(thread_count);
  return tokenize(document, sample_tokenizer(), threads);
}

/// Each piece after its gap (nothing, a space or ¶), its break (nothing, | or !) and its case (^ or ^^).
std::string shown(const Document& document) {
  std::string text;
  for (const Token& token : tokens_of(document)) {
    text += token.gap == Gap::paragraph ? "¶" : token.gap == Gap::space ? " " : "";
    text += token.edu_break == Break::forced ? "!" : token.edu_break == Break::allowed ? "|" : "";
    text += std::string(static_cast<int>(token.letter_case), '^') + wordpieces[token.id];
  }
  return text;
}

std::vector<std::string> finest_units(const Document& document) {
  std::vector<std::string> units;
  for (const Span span : finest_spans(document, sample_tokenizer())) units.emplace_back(document.slice(span));
  return units;
}

TEST(Tokens, CarryGapCaseAndBreak) {
  EXPECT_EQ(shown(plain("It rained, SO we\n\nleft.")), "¶!^it |rain##ed, |^^so |we¶!left.");
  EXPECT_EQ(shown(plain("")), "");
}

TEST(Tokens, NoPieceHidesTheEndOfAChineseClauseOrAPersianHalfSpace) {
  const auto tokenizer = load_tokenizer(unigram_json(), "unigram");
  const auto ids = [&](const Document& document) {
    Threads one(1);
    std::vector<int> all;
    for (const Token& token : tokenize(document, *tokenizer, one)) all.push_back(token.id);
    return all;
  };
  Document document = plain("来的人。他们");
  EXPECT_THAT(ids(document), ElementsAre(4, 6, 7, 9, 10));
  document.edus = {{0, 15}, {15, 18}};
  EXPECT_THAT(ids(document), ElementsAre(4, 6, 7, 9, 12, 13));
  EXPECT_THAT(ids(plain("می\u200Cرود a\u200Cb")), ElementsAre(4, 0, 11, 0, 4, 0));
}

TEST(Tokens, AreTheSameForAnySpacesAndNormalForm) {
  const std::string clean = shown(plain("Café so we left"));
  EXPECT_EQ(clean, "¶!^cafe |so |we |left");
  EXPECT_EQ(shown(plain("Cafe\u0301\r\nso\u00A0 \twe\x1Cle\u00ADft")), clean);
}

TEST(Tokens, NeverBreakWordsNumbersOrClusters) {
  EXPECT_THAT(finest_units(plain("don't 3.14 a-b 雨天 a\u0301—b a😀\u200D—b")),
              ElementsAre("don't", "3.14", "a-b", "雨", "天", "a\u0301", "—", "b", "a", "😀\u200D—", "b"));
}

TEST(Tokens, KeepPunctuationWithItsWord) {
  EXPECT_THAT(finest_units(plain("'we left,' so,we a(b)a ... 雨。天")),
              ElementsAre("'we", "left,'", "so,", "we", "a", "(b)", "a", "...", "雨。", "天"));
}

TEST(Tokens, LeaveNoInvisibleCharacterUncovered) {
  EXPECT_THAT(finest_units(plain("\u200B so \u200B \u200Ewe\x01\n\n\u00AD\n\nleft")),
              ElementsAre("\u200B so \u200B", "\u200Ewe\x01", "\u00AD", "left"));
}

TEST(Tokens, ReadMarkupAsItShowsAndKeepItWithItsWords) {
  Document document = plain("# so<br>**we**—*left* &amp; b");
  document.paragraphs[0].span.start = 2;
  document.markup = {{{4, 8}, " "}, {{8, 10}}, {{12, 14}}, {{17, 18}}, {{22, 23}}, {{24, 29}, "&"}};
  EXPECT_EQ(shown(document), "¶!so |we|—|left |& |b");
  EXPECT_THAT(finest_units(document), ElementsAre("so", "**we**", "—", "*left*", "&amp;", "b"));
}

TEST(Tokens, NeverStartOnAHardWrap) {
  Document document = plain("a-\nb 雨\r\n天");
  document.markup = {{{2, 3}}, {{8, 10}}};
  EXPECT_THAT(finest_units(document), ElementsAre("a-\nb", "雨", "天"));
}

TEST(Tokens, TakeOnlyTheStartOfACodeBlockButAllOfItsSpan) {
  std::string code = "a";
  for (int i = 0; i < 200; ++i) code += " b.";
  Document document = plain(code + "\n\nso");
  document.paragraphs[0].kind = BlockKind::code;
  EXPECT_EQ(tokens_of(document).size(), 49);
  EXPECT_THAT(finest_units(document), ElementsAre(code, "so"));
}

TEST(Tokens, BreakAtExactlyTheGivenEdus) {
  Document document = plain("we cannot\n\nleft \u200B sowe");
  document.edus = {{0, 6}, {6, 15}, {16, 19}, {20, 22}, {22, 24}};
  EXPECT_EQ(shown(document), "¶!we can!##not¶left ![UNK] !so!we");
  EXPECT_THAT(finest_units(document), ElementsAre("we can", "not\n\nleft", "\u200B", "so", "we"));
  document.paragraphs.clear();
  EXPECT_EQ(shown(document), "¶!we can!##not left ![UNK] !so!we");
}

TEST(Tokens, CoverAnyTextOnceAndKeepAnyGivenEdus) {
  const std::vector<std::string> parts = {"来的", "人",     "。",     "他们",   "می",     "\u200C", "a",
                                          "can",  "B",      "3",      ".",      "—",      "(",      "'",
                                          " ",    " ",      "\n\n",   "\u00A0", "\u0301", "雨",     "😀",
                                          "\x01", "\u200B", "\u200D", "\uFE0F", "\uFFFD", "\u1112", "\u1161"};
  const auto ink = [](std::string_view text) {
    std::string joined;
    for (const std::string_view word : split_words(text)) joined += word;
    return joined;
  };
  std::mt19937 random(1);
  for (const std::string& json : {wordpiece_json(), byte_pairs_json(), unigram_json()}) {
    const auto tokenizer = load_tokenizer(json, "sample");
    for (int round = 0; round < 3000; ++round) {
      std::string text;
      std::vector<Span> edus;
      for (unsigned count = 1 + random() % 12; count > 0; --count) {
        const std::string& part = parts[random() % parts.size()];
        if (!trim(part).empty()) {
          if (edus.empty() || random() % 2 == 0) edus.push_back({text.size(), 0});
          edus.back().end = text.size() + part.size();
        }
        text += part;
      }
      Document document = plain(text);
      std::erase_if(document.paragraphs,
                    [&](const Paragraph& each) { return trim(document.slice(each.span)).empty(); });
      std::string covered;
      for (const Span span : finest_spans(document, *tokenizer)) {
        ASSERT_TRUE(span.size() > 0 && trim(document.slice(span)).size() == span.size()) << text;
        covered += ink(document.slice(span));
      }
      ASSERT_EQ(covered, ink(text));
      document.edus = edus;
      ASSERT_EQ(finest_spans(document, *tokenizer), edus) << text;
    }
  }
}

TEST(Tokens, OfALongTextAreThoseOfItsParts) {
  const std::string sentence = "It rained, so we left. ";
  std::string text;
  for (int i = 0; i < 9000; ++i) text += sentence;
  const std::vector<Token> one = tokens_of(plain(sentence));
  const std::vector<Token> all = tokens_of(plain(text), 3);
  ASSERT_EQ(all.size(), 9000 * one.size());
  for (std::size_t i = 1; i < all.size(); ++i) {
    const Token& model = one[i % one.size()];
    const bool first = i % one.size() == 0;
    ASSERT_TRUE(all[i].id == model.id && all[i].start == model.start + i / one.size() * sentence.size() &&
                all[i].gap == (first ? Gap::space : model.gap) &&
                all[i].edu_break == (first ? Break::allowed : model.edu_break))
        << i;
  }
}

TEST(Tokens, TakeAMegabyteWordWhole) {
  EXPECT_EQ(shown(plain(std::string(1 << 20, 'a'))), "¶![UNK]");
  std::string accents = "a";
  for (int i = 0; i < 1 << 17; ++i) accents += "\u0301\u0316";
  EXPECT_THAT(finest_units(plain(accents)), ElementsAre(accents));
}

}  // namespace
}  // namespace danwa::testing
