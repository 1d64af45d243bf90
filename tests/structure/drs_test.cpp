#include "base/unicode.h"
#include "formats/treebank/source.h"
#include "structure/drs_check.h"
#include "structure/position_tokens.h"
#include "support/support.h"

namespace danwa::drs {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Clauses with semicolons between them.
Drs drs_of(std::string_view text) {
  Drs made;
  for (const std::string_view line : treebank::split_at(text, ';')) {
    const std::vector<std::string_view> words = split_words(line);
    made.clauses.push_back({{words.begin(), words.end()}});
  }
  return made;
}

std::string text_of(const Drs& drs) {
  std::string text;
  for (const Clause& clause : drs.clauses) {
    for (const std::string& field : clause.fields) (text += text.empty() ? "" : " ") += field;
    if (&clause != &drs.clauses.back()) text += ';';
  }
  return text;
}

std::string verdict(std::string_view text, Signature signature = Signature::pmb3) {
  return fault_of(drs_of(text), signature).value_or("good");
}

TEST(DrsCheck, GivesTheReasonForEachFault) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"(b1 REF x1; b1 NEGATION b2; b2 cup "n.01" x1)", "good"},
      {R"(b1 REF x1; b1 Agent x1)", "(b1 Agent x1) is of no known kind"},
      {R"(b1 REF x1; b1 Brewer x1 x1)", "signature 3.0.0 lacks"},
      {R"(b1 REF x1; b1 #2 "n.01" x1)", "starts with no letter"},
      {R"(b1 REF x1; b1 cup "n.1" x1)", "has a sense"},
      {R"(b1 REF x1; b1 Name x1 x1)", "a variable where a constant"},
      {R"(b1 REF "x")", "a constant where a variable"},
      {R"(b1 REF x1; b1 Name x1 "a"b")", "stray quotation mark"},
      {R"(b1 REF x1; b1 NEGATION x1)", R"("x1" both a box and a referent)"},
      {R"(b1 REF b1)", R"("b1" both a box and a referent)"},
      {R"(b1 REF x1; b1 Agent x1 @2)", "index @2"},
      {R"(b1 REF x1; b1 Agent x1 x2)", R"(no REF introduces "x2")"},
      {R"(b1 NEGATION b1)", "subordinate to itself"},
      {R"(b1 NEGATION b2; b2 REF x1; b1 cup "n.01" x1)", "each subordinate to the other"},
      {R"(b1 NEGATION b2; b3 REF x1)", R"(nothing connects boxes "b1" and "b3")"},
      {R"(b1 REF x1; b2 REF x2)", "good"},
      {R"(b0 IMP b1 b2; b1 REF x1; b2 cup "n.01" x1)", "good"},
      {R"(b0 IMP b1 b2; b2 REF x1; b1 cup "n.01" x1)", "each subordinate"},
      // What is above an inner box is raised above the outer one.
      {R"(b1 NOT b2; b3 NOT b4; b5 REF x1; b2 cup "n.01" x1; b5 CONTINUATION b3)", "good"},
      {R"(b1 NOT b2; b3 NOT b4; b1 CONTRAST b4; b3 CONTRAST b2)", "each subordinate"},
  };
  for (const auto& [clauses, reason] : cases) EXPECT_THAT(verdict(clauses), HasSubstr(reason)) << clauses;
  EXPECT_EQ(fault_of({}, Signature::pmb3), "it has no clauses");
  EXPECT_EQ(verdict("b1 REF x1; b1 Brewer x1 x1", Signature::open), "good");
}

TEST(DrsCheck, KnowsTheOlderRelease) {
  const std::string segments = "b0 DRS b1; b0 DRS b2; b0 CONTRAST b1 b2";
  EXPECT_EQ(signature_for({drs_of(segments)}), Signature::pmb2);
  EXPECT_EQ(verdict(segments, Signature::pmb2), "good");
  EXPECT_THAT(verdict(segments), HasSubstr("lacks"));
  EXPECT_THAT(verdict("b0 DRS b1; b0 CONTRAST b1 b2", Signature::pmb2), HasSubstr("not those of"));
  EXPECT_THAT(verdict("b1 REF x1; b2 REF x2", Signature::pmb2), HasSubstr("main box"));
}

TEST(DrsCheck, ServesADecoderClauseByClause) {
  Checker checker(Signature::pmb3);
  checker.add({"b1", "Agent", "e1", R"("speaker")"});
  checker.add({"b1", "NEGATION", "b2"});
  EXPECT_THAT(checker.unbound(), ElementsAre("e1"));
  EXPECT_TRUE(checker.refusal({"e1", "REF", "x1"}));
  EXPECT_FALSE(checker.refusal({"b2", "REF", "e1"}));

  Checker inner = checker;
  inner.add({"b2", "REF", "e1"});
  EXPECT_TRUE(inner.loop());
  EXPECT_FALSE(checker.loop());
  EXPECT_TRUE(checker.fault());
  checker.add({"b1", "REF", "e1"});
  EXPECT_FALSE(checker.fault());

  for (int box = 3; box <= most_boxes; ++box) checker.add({"b1", "CONTINUATION", "b" + std::to_string(box)});
  EXPECT_THROW(checker.add({"b0", "REF", "x9"}), LimitError);
}

// Words as FORM, FORM/LEMMA or FORM/LEMMA/UPOS.
void add_sentence(Document& document, std::string_view words, std::string_view clauses) {
  const std::size_t start = document.text.size();
  for (const std::string_view word : split_words(words)) {
    std::vector<std::string_view> parts = treebank::split_at(word, '/');
    parts.resize(3);
    const Span span{document.text.size(), document.text.size() + parts[0].size()};
    document.words.push_back({.span = span, .lemma = std::string(parts[1]), .upos = std::string(parts[2])});
    (document.text += parts[0]) += ' ';
  }
  document.drs.emplace_back(drs_of(clauses)).span = {start, document.text.size()};
}

TEST(PositionTokens, NameConceptsAndValuesByTheirWords) {
  Document document;
  add_sentence(
      document, "Ann Lee took/take the tea bags/bag away now ?",
      R"(b Name x "ann~lee"; b female "n.02" x; b take_away "v.01" e; b tea_bag "n.01" y; b EQU t "now")");
  add_sentence(document, "cups/cup of 3 litres/litre , broken/break/VERB cups/cup",
               R"(b cup "n.01" x; b Quantity y "3"; b Unit y "litre"; b broken "a.01" s; b cup "n.01" z)");
  const Document plain = document;
  insert_positions(document, {});
  EXPECT_EQ(text_of(document.drs[0]),
            R"(b Name x "#0_1"; b female "n.02" x; b #2_4 "v.01" e; b #4_1 "n.01" y; b EQU t "now")");
  EXPECT_EQ(text_of(document.drs[1]),
            R"(b #0 "n.01" x; b Quantity y "#2"; b Unit y "#3"; b #5 "a.01" s; b #6 "n.01" z)");
  EXPECT_THAT(testing::message_of<InputError>([again = document]() mutable { insert_positions(again, {}); }),
              HasSubstr("DRS 1 has the position token"));

  restore_positions(document, {});
  EXPECT_EQ(text_of(document.drs[0]), text_of(plain.drs[0]));
  EXPECT_EQ(text_of(document.drs[1]), text_of(plain.drs[1]));
  EXPECT_THAT(document.drs[0].clauses[2].words, ElementsAre(plain.words[2].span, plain.words[6].span));
}

TEST(PositionTokens, LearnValuesAndRestoreDummies) {
  Document train;
  add_sentence(train, "on the 31st", R"(b DayOfMonth t "31")");
  add_sentence(train, "on the 2nd", R"(b DayOfMonth t "02")");
  add_sentence(train, "twelve/12 kumquats", R"(b Quantity x "12")");
  add_sentence(train, "7 figs", R"(b Quantity x "7")");
  const ValueTable values = learn_values(train);
  EXPECT_EQ(values, (ValueTable{{{"DayOfMonth", "31st"}, "31"},
                                {{"DayOfMonth", "2nd"}, "02"},
                                {{"Quantity", "twelve"}, "12"}}));

  Document parse;
  add_sentence(
      parse, "the 31st !",
      R"(b DayOfMonth t "#1"; b DayOfMonth t "#0"; b ClockTime t "#1"; b Name x "#3"; b #2 "n.01" x; b #0_ "n.01" x)");
  restore_positions(parse, values);
  EXPECT_EQ(text_of(parse.drs[0]),
            R"(b DayOfMonth t "31"; b DayOfMonth t "00"; b ClockTime t "00:00"; b Name x "unknown"; )"
            R"(b unknown "n.01" x; b unknown "n.01" x)");
}

}  // namespace
}  // namespace danwa::drs
