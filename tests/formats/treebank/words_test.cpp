#include "base/files.h"
#include "danwa/formats.h"
#include "doc/check.h"
#include "support/support.h"

namespace danwa::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

constexpr const char* ferry_file = "tests/fuzz/seeds/conllu/ferry.conllu";

std::string row(const std::string& id, const std::string& form, const std::string& head,
                const std::string& misc = "_") {
  return id + '\t' + form + "\t_\t_\t_\t_\t" + head + "\t_\t_\t" + misc + '\n';
}

Document parsed_rows(const std::string& text) {
  Document document = read_documents(text, "x.conllu").at(0);
  check(document, "x");
  return document;
}

std::string fault_in_rows(const std::string& text) {
  return message_of<InputError>([&] { read_documents(text, "x.conllu"); });
}

TEST(Words, ConlluKeepsSyntaxAndEntities) {
  const Document document = read_documents_from(ferry_file).at(0);
  ASSERT_EQ(document.words.size(), 13);
  EXPECT_EQ(document.words[0], (Word{{0, 3}, "", "Ann", "PROPN", "NNP", "Number=Sing", 2, "nmod:poss"}));
  EXPECT_EQ(document.words[1], (Word{{3, 5}, "", "'s", "PART", "POS", "", 0, "case", true}));
  EXPECT_EQ(document.words[6].head, no_head);
  EXPECT_EQ(document.words[10].head, 6);
  EXPECT_EQ(document.entities,
            (std::vector<Entity>{{{{0, 1, 0}, {5, 5, 5}}, "person"}, {{{0, 2, 2}, {9, 9, 9}}, "object"}}));
  std::vector<std::string> losses;
  EXPECT_EQ(write_document(document, {.format = "conllu"}, &losses), read_file(ferry_file));
  EXPECT_TRUE(losses.empty());
  write_document(document, {.format = "rs3"}, &losses);
  EXPECT_THAT(losses, Contains("13 syntactic words"));
  EXPECT_THAT(losses, Contains("2 coreference chains"));
}

TEST(Words, ThoseThatAreNoPiecesOfTheirTokenShareItsSpan) {
  const Document document = parsed_rows(row("1-2", "zum", "_", "SpaceAfter=No") + row("1", "zu", "2") +
                                        row("2", "dem", "0") + row("3", "!", "2"));
  EXPECT_EQ(document.text, "zum!");
  EXPECT_EQ(document.words[1],
            (Word{.span = {0, 3}, .form = "dem", .relation = "root", .continues_token = true}));
  EXPECT_EQ(parsed_rows(write_document(document, {.format = "conllu"})), document);
}

TEST(Words, LinesThatOnlyCarryEdusGiveNone) {
  EXPECT_TRUE(parsed_rows(row("1", "Go,", "_", "Seg=B-seg")).words.empty());
  EXPECT_EQ(parsed_rows(row("1", "Go", "_")).words, (std::vector<Word>{{{0, 2}}}));
}

TEST(Words, MarkupStaysOutOfConllu) {
  const Document document{
      .text = "**Go** *o*n!",
      .markup = {{{0, 2}}, {{4, 6}}, {{7, 8}}, {{9, 10}}},
      .sentences = {{0, 12}},
      .edus = {{0, 6}, {7, 12}},
      .words = {
          {.span = {2, 4}, .relation = "root"}, {.span = {8, 11}, .head = 0}, {.span = {11, 12}, .head = 0}}};
  const Document back = parsed_rows(write_document(document, {.format = "conllu"}));
  EXPECT_EQ(back.text, "Go on!");
  EXPECT_EQ(back.edus, (std::vector<Span>{{0, 2}, {3, 6}}));
}

TEST(Entities, TakeTheirHeadsFromTheTreeUnlessStated) {
  const auto mention = [](const std::string& header, const std::string& open, const std::string& close) {
    return parsed_rows(header + row("1", "the", "2", "Entity=" + open) +
                       row("2", "sea", "0", "Entity=" + close))
        .entities;
  };
  const std::vector<Entity> sea = {{{{0, 1, 1}}, "place"}};
  EXPECT_EQ(mention("# global.Entity = GRP-etype-infstat-minspan\n", "(7-place-new-1", "7)"), sea);
  EXPECT_EQ(mention("", "(7-place-new-1", "7)"), sea);
  EXPECT_EQ(mention("", "(place-7", "place-7)"), sea);
  EXPECT_EQ(mention("", "(e7-place-1", "e7)").at(0).mentions.at(0).head, 0);
  EXPECT_TRUE(mention("", "B-LOC", "I-LOC").empty());
}

TEST(Entities, PassOverEmptyNodesAndGaps) {
  const Document document = parsed_rows(row("0.1", "_", "_", "Entity=(e1--2(e2--1)") +
                                        row("1", "a", "0", "Entity=e1)(e3[1/2]--2)") + row("2", "b", "1") +
                                        row("3", "c", "1", "Entity=(e3[2/2]--2)"));
  EXPECT_EQ(document.entities, (std::vector<Entity>{{{{0, 0, 0}}}, {{{0, 2, 2}}}}));
}

TEST(Entities, ACrossingMentionIsReportedAsLost) {
  Document document = read_documents_from(ferry_file).at(0);
  document.entities = {{{{0, 2, 0}, {1, 3, 1}, {2, 2, 2}, {2, 4, 3}}}};
  std::vector<std::string> losses;
  const Document back = parsed_rows(write_document(document, {.format = "conllu"}, &losses));
  EXPECT_EQ(back.entities, (std::vector<Entity>{{{{0, 2, 0}, {2, 2, 2}, {2, 4, 3}}}}));
  EXPECT_THAT(losses, Contains(HasSubstr("1 mention across another")));
}

TEST(Words, ConlluNamesTheLineAndTheFault) {
  const std::string first = row("1", "a", "0");
  EXPECT_THAT(fault_in_rows(first + row("2", "b", "3")), HasSubstr(R"(x.conllu:2: the head is "3")"));
  EXPECT_THAT(fault_in_rows(first + row("2", "b", "2")),
              HasSubstr("x.conllu:2: this word is its own ancestor"));
  EXPECT_THAT(fault_in_rows(first + first), HasSubstr("x.conllu:2: word 1 stands where word 2 belongs"));
  EXPECT_THAT(fault_in_rows(first + row("2", "b", "1", "Entity=(e1")),
              HasSubstr("x.conllu:2: this mention is never closed"));
  EXPECT_THAT(fault_in_rows(row("1", "b", "0", "Entity=e1)")),
              HasSubstr(R"(x.conllu:1: "e1" closes no open mention)"));
  EXPECT_THAT(fault_in_rows(row("1", "b", "0", "Entity=(e1--2)")),
              HasSubstr("head is its word 2, which it lacks"));
  EXPECT_THAT(fault_in_rows(row("1", "b", "0", "Entity=(e1[1/2])")),
              HasSubstr("a later part of this mention"));
}

TEST(Words, JsonKeepsEveryLayer) {
  Document document = read_documents_from(ferry_file).at(0);
  document.rst.nodes[0].labels = {{"NS", "causal-result", 0.75F}, {"NN", "joint-list", 0.25F}};
  document.drs = {{{0, 17}, {{{"b1", "REF", "x1"}, {{0, 3}}}, {{"b1"}}}, "p00/d1", true}, {}};
  EXPECT_EQ(read_documents(write_document(document), "x.json").at(0), document);
}

TEST(Words, CheckNamesTheFault) {
  const auto fault = [](void (*damage)(Document&)) {
    Document document = read_documents_from(ferry_file).at(0);
    damage(document);
    return message_of<InputError>([&] { check(document, "x"); });
  };
  EXPECT_THAT(fault([](Document& d) { d.words[0].head = 6; }), HasSubstr("word 0 has its head outside"));
  EXPECT_THAT(fault([](Document& d) { d.words[3].head = 0; }), HasSubstr("is its own ancestor"));
  EXPECT_THAT(fault([](Document& d) { d.words[2].span = {3, 5}; }), HasSubstr("word 2 starts before"));
  EXPECT_THAT(fault([](Document& d) { d.sentences.pop_back(); }), HasSubstr("word 5 does not lie in one"));
  EXPECT_THAT(fault([](Document& d) { d.words[5].continues_token = true; }), HasSubstr("word 5 continues"));
  EXPECT_THAT(fault([](Document& d) { d.entities[1].mentions[1].last = 13; }),
              HasSubstr("entity 1 has a mention"));
  EXPECT_THAT(fault([](Document& d) { d.entities[0].mentions[1] = {0, 1, 1}; }), HasSubstr("out of order"));
  EXPECT_THAT(fault([](Document& d) { d.drs = {{{0, 99}, {}}}; }), HasSubstr("DRS 0 ends after the text"));
  EXPECT_THAT(fault([](Document& d) { d.rst.nodes[0].labels = {{"SS", "x", 1}}; }), HasSubstr("wrong label"));
}

}  // namespace
}  // namespace danwa::testing
