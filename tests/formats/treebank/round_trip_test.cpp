#include "base/unicode.h"
#include "danwa/formats.h"
#include "doc/check.h"
#include "doc/prose.h"
#include "structure/binarise.h"
#include "support/support.h"
#include "support/trees.h"

namespace danwa::testing {
namespace {

Document through(const Document& document, const std::string& format,
                 std::vector<std::string>* losses = nullptr) {
  Document back = read_documents(write_document(document, {.format = format}, losses), "x." + format).at(0);
  check(back, format);
  return back;
}

std::vector<std::string> edu_texts(const Document& document) {
  std::vector<std::string> texts;
  for (const Span edu : document.edus) texts.push_back(prose(document, edu));
  return texts;
}

// Each signal and secondary edge, by what it points at.
std::vector<std::string> marks_of(const Document& document) {
  std::vector<std::string> marks;
  for (const Signal& signal : document.rst.signals) {
    marks.push_back(std::to_string(signal.source) + (signal.secondary ? "e " : " ") + signal.type +
                    signal.subtype + signal.status);
    for (const Span token : signal.tokens) marks.back() += " " + std::string(document.slice(token));
  }
  for (const SecondaryEdge& edge : document.rst.secondary_edges) {
    marks.push_back(std::to_string(edge.source) + edge.relation + std::to_string(edge.target));
  }
  return marks;
}

class RoundTrip : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Treebanks, RoundTrip, ::testing::Values("dis", "rs3", "rs4", "rsd", "conllu"));

TEST_P(RoundTrip, KeepsAllThatItDoesNotReport) {
  RandomDocuments documents(4);
  for (int round = 0; round < 300; ++round) {
    const Document document = documents.next();
    std::vector<std::string> losses;
    const Document back = through(document, GetParam(), &losses);
    SCOPED_TRACE(write_document(document, {.format = GetParam()}));
    ASSERT_EQ(edu_texts(back), edu_texts(document));
    ASSERT_EQ(brackets(back.rst), brackets(document.rst));
    const bool marks = GetParam() != "dis" && GetParam() != "rs3";
    ASSERT_EQ(marks_of(back), marks ? marks_of(document) : std::vector<std::string>());
    ASSERT_EQ(back.text, GetParam() == "rsd" ? single_spaced(document.text) : document.text);
    ASSERT_EQ(losses.empty(), back.text == document.text && marks_of(back) == marks_of(document));
  }
}

TEST_P(RoundTrip, KeepsTheBinaryTreeOfNodesWithNucleiAndSatellites) {
  RandomDocuments documents(5, true);
  for (int round = 0; round < 300; ++round) {
    const Document document = documents.next();
    ASSERT_EQ(brackets(binarise(through(document, GetParam()).rst)), brackets(binarise(document.rst)))
        << brackets(document.rst);
  }
}

TEST_P(RoundTrip, TakesAnEmptyDocumentAndOneEdu) {
  EXPECT_EQ(through({}, GetParam()).text, "");
  const Document back = through({.text = "Hello.", .edus = {{0, 6}}, .rst = {{RstNode{}}}}, GetParam());
  EXPECT_EQ(edu_texts(back), std::vector<std::string>{"Hello."});
  EXPECT_EQ(brackets(back.rst), "1");
}

TEST_P(RoundTrip, WritesProseWithoutMarkupAndEdusWithoutATree) {
  const Document document{.text = "**Wet**,\tyes &amp;\fcold—stay in",
                          .markup = {{{0, 2}}, {{5, 7}}, {{13, 18}, "&"}},
                          .edus = {{0, 26}, {26, 33}}};
  EXPECT_THAT(edu_texts(through(document, GetParam())),
              ::testing::ElementsAre("Wet, yes & cold—", "stay in"));
}

TEST_P(RoundTrip, KeepsTextThatLooksLikeItsOwnMarksOrSaysSo) {
  using namespace std::string_literals;
  for (const std::string& text : {"<P> a <P>"s, "a) (text _!b"s, "a) (text"s, "a\0z"s, "\uFFFF"s}) {
    const Document document{.text = text + " z",
                            .edus = {{0, text.size()}, {text.size() + 1, text.size() + 2}}};
    std::vector<std::string> losses;
    const Document back = through(document, GetParam(), &losses);
    ASSERT_EQ(back.edus.size(), 2);
    EXPECT_EQ(losses.empty(), back.text == document.text) << text;
  }
}

TEST_P(RoundTrip, TakesATreeDeeperThanTheStackInLinearSize) {
  constexpr int edus = 100'000;
  Document document;
  TreeBuilder builder;
  for (int edu = 0, parent = no_parent; edu < edus; ++edu) {
    document.text += edu == 0 ? "w" : " w";
    document.edus.push_back({document.text.size() - 1, document.text.size()});
    const int group = builder.add_group();
    if (edu > 0) builder.attach(group, parent, Role::nucleus, "list");
    builder.attach(builder.add_leaf(edu), parent = group, Role::nucleus, "list");
  }
  document.rst = std::move(builder).build();
  const std::string written = write_document(document, {.format = GetParam()});
  EXPECT_LT(written.size(), 400 * edus);
  EXPECT_TRUE(read_documents(written, "x." + GetParam())[0].rst.nodes == document.rst.nodes);
}

TEST(Disrpt, TokKeepsWordsAndEdus) {
  RandomDocuments documents(6);
  for (int round = 0; round < 100; ++round) {
    const Document document = documents.next();
    ASSERT_EQ(edu_texts(through(document, "tok")), edu_texts(document));
  }
}

TEST(Disrpt, RelsKeepsEveryRow) {
  RandomDocuments documents(7);
  for (int round = 0; round < 200; ++round) {
    Document document = documents.next();
    if (Children(document.rst).roots().size() > 1 || document.edus.size() == 1) continue;
    document.rst.signals.clear();
    document.rst.secondary_edges.clear();
    const Document back = through(document, "rels");
    ASSERT_EQ(edu_texts(back), edu_texts(document));
    ASSERT_EQ(write_document(back, {.format = "rels"}), write_document(document, {.format = "rels"}));
  }
}

}  // namespace
}  // namespace danwa::testing
