#include "danwa/formats.h"
#include "doc/check.h"
#include "support/support.h"
#include "support/trees.h"

namespace danwa::testing {
namespace {

using ::testing::HasSubstr;

Document read_one(const std::string& format, const std::string& text) {
  Document document = read_documents(text, "x." + format).at(0);
  check(document, format);
  return document;
}

std::string fault_in(const std::string& format, const std::string& text) {
  return message_of<InputError>([&] { read_documents(text, "x." + format); });
}

// The body starts on line 3.
std::string rs3_with(const std::string& body) {
  return "<rst><header><relations><rel name='cause' type='rst'/><rel name='list' type='multinuc'/>"
         "<rel name='both' type='rst'/><rel name='both' type='multinuc'/></relations></header>\n<body>\n" +
         body + "</body></rst>";
}

std::string word_line(const std::string& id, const std::string& form, const std::string& misc = "_") {
  return id + '\t' + form + "\t_\t_\t_\t_\t_\t_\t_\t" + misc + '\n';
}

TEST(Dis, ReadsRstDtsDialect) {
  const Document document =
      read_one("dis",
               "( Root (span 1 9)\r\n"
               " ( Satellite (leaf 1) (rel2par condition-e) (text _!If it (ever) thaws,<P>_!) )//TT_ERR\r\n"
               " ( Nucleus (leaf 2) (rel2par span) (text _!we   sail_!) )\r\n"
               " ( Satellite (leaf 3) (rel2par Purpose) (text _!to fish.<P>_!) )\r\n)");
  EXPECT_EQ(document.text, "If it (ever) thaws,\n\nwe sail to fish.");
  EXPECT_EQ(document.paragraphs.size(), 2);
  EXPECT_EQ(brackets(document.rst), "(S:condition-e:1 N:2 S:Purpose:3)");
}

TEST(Dis, NamesTheLineAndTheFault) {
  const std::string start = "( Root (span 1 2)\n( Nucleus (leaf 1) (rel2par span) (text _!a_!) )\n";
  EXPECT_THAT(fault_in("dis", start), HasSubstr("x.dis:1: this bracket is never closed"));
  EXPECT_THAT(fault_in("dis", start + "( Satellite (leaf 2) (text _!b"),
              HasSubstr("x.dis:3: this bracket is never"));
  EXPECT_THAT(fault_in("dis", start + "( Satellite (leaf 3)"),
              HasSubstr(R"(x.dis:3: leaf "3" follows leaf 1)"));
  EXPECT_THAT(fault_in("dis", start + "( Satellite (leaf 2) (text _!b_!) ) )"),
              HasSubstr("x.dis:3: this node is a satellite without a relation"));
  EXPECT_THAT(fault_in("dis", start + "))"), HasSubstr("x.dis:3: this bracket closes nothing"));
  EXPECT_THAT(fault_in("dis", "Plain text."), HasSubstr("is this a dis file?"));
}

TEST(Rs3, StacksSatellitesThatHaveNoSpanGroups) {
  const std::string body =
      "<segment id='1'>a</segment><segment id='2' parent='1' relname='cause'>b</segment>"
      "<segment id='3' parent='2' relname='both'>c</segment>";
  EXPECT_EQ(brackets(read_one("rs3", rs3_with(body)).rst), "(N:1 S:cause:(N:2 S:both:3))");
}

TEST(Rs3, GoesByFileOrderAndByRelationsWhateverIdsAndTypesSay) {
  const Document document =
      read_one("rs3", rs3_with("<segment id='h'>Title</segment><segment id='e'> </segment>"
                               "<segment id='9' parent='g' relname='list'>\n\nx\ny</segment>"
                               "<segment id='2' parent='g' relname='list'>&lt;P&gt; z</segment>"
                               "<segment id='5' parent='g' relname='both'>w</segment>"
                               "<group id='g' type='span'/>"));
  EXPECT_EQ(document.text, "Title\n\nx y\n\nz w");
  EXPECT_EQ(brackets(document.rst), "1 (N:(N:list:2 N:list:3) S:both:4)");
}

TEST(Rs3, NamesTheLineAndTheFault) {
  const std::string first = "<segment id='1'>a</segment>\n";
  const auto fault = [](const std::string& body) { return fault_in("rs3", rs3_with(body)); };
  EXPECT_THAT(fault(first + "<segment id='2' parent='90' relname='cause'>b</segment>"),
              HasSubstr(R"(x.rs3:4: segment 2 names parent "90", which does not exist)"));
  EXPECT_THAT(fault(first + "<segment id='2' parent='1' relname='whim'>b</segment>"),
              HasSubstr(R"(x.rs3:4: segment 2 has the relation "whim", which the header does not declare)"));
  EXPECT_THAT(fault(first + "<segment id='2' parent='3' relname='cause'>b</segment>\n"
                            "<segment id='3' parent='2' relname='cause'>c</segment>"),
              HasSubstr("x.rs3:4: segment 2 is its own ancestor"));
  EXPECT_THAT(
      fault(first + "<segment id='2'>b</segment><segment id='3' parent='1' relname='cause'>c</segment>"),
      HasSubstr("x.rs3:3: segment 1 joins EDUs 1 and 3 but not all between"));
  EXPECT_THAT(fault(first + first), HasSubstr("x.rs3:4: segment 1 has the id of an earlier one"));
  EXPECT_THAT(fault("<segment id='1'>&#xD800;</segment>"), HasSubstr("x.rs3:3: segment 1 has a reference"));
  EXPECT_THAT(fault(first + "<signals><signal source='1' tokens='2'/></signals>"),
              HasSubstr(R"(x.rs3:4: signal names token "2")"));
  EXPECT_THAT(fault_in("rs3", "<rst>\n<body>\n<segment id='1'>a"),
              HasSubstr("x.rs3:3: this is not well-formed XML"));
}

TEST(Rs3, DeclaresARelationOfEachType) {
  const std::string written = write_document({.text = "a", .edus = {{0, 1}}}, {.format = "rs3"});
  EXPECT_THAT(written, HasSubstr(R"(type="rst")"));
  EXPECT_THAT(written, HasSubstr(R"(type="multinuc")"));
  EXPECT_THROW(write_document({.text = "No EDUs."}, {.format = "rs3"}), InputError);
}

TEST(Rs4, CutsAWordThatASignalCoversInPart) {
  const Document document{
      .text = "So, go.", .edus = {{0, 7}}, .rst = {{RstNode{}}, {}, {{0, false, "dm", "dm", {{0, 2}}}}}};
  const std::string written = write_document(document, {.format = "rs4"});
  EXPECT_THAT(written, HasSubstr(">So , go.<"));
  EXPECT_THAT(written, HasSubstr(R"(tokens="1"/>)"));
}

TEST(Rsd, ReadsFilesWithoutHeights) {
  const Document document = read_one("rsd",
                                     "1\ta\t_\t_\t_\t_\t2\tcause\n2\tb\t_\t_\t_\t_\t0\tROOT\n"
                                     "3\tc\t_\t_\t_\t_\t2\tlist_m\t_\tdm-so-called-2-3\n");
  EXPECT_EQ(brackets(document.rst), "(S:cause:1 N:(N:list:2 N:list:3))");
  EXPECT_EQ(document.rst.signals.at(0).tokens, (std::vector<Span>{{2, 3}, {4, 5}}));
}

TEST(Rsd, NamesTheLineAndTheFault) {
  const auto fault = [](const std::vector<int>& heads) {
    std::string text;
    int id = 0;
    for (const int head : heads)
      text += std::to_string(++id) + "\tw\t0\t_\t_\t_\t" + std::to_string(head) + "\tcause_r\t_\t_\n";
    return fault_in("rsd", text);
  };
  EXPECT_THAT(fault({0, 7}), HasSubstr("x.rsd:2: EDU 2 names EDU 7, which does not exist"));
  EXPECT_THAT(fault({0, 3, 2}), HasSubstr("x.rsd:2: EDU 2 is its own ancestor"));
  EXPECT_THAT(fault({0, 4, 1, 1}), HasSubstr("is parted from its head"));
  EXPECT_THAT(fault_in("rsd", "\n1\tw\t0"), HasSubstr("x.rsd:2: expected 10 columns but found 3"));
}

TEST(Conllu, LaysEdusOnTheRawText) {
  const std::vector<Document> documents = read_documents(
      "# newdoc id = one\n# text = I'd  go.\n" + word_line("1-2", "I'd") +
          word_line("1", "I", "Discourse=ROOT:1:0") +
          word_line("2", "'d", "Discourse=cause:2->1:0:orp-x-2-gold") + word_line("2.1", "gone") +
          word_line("3", "go") + word_line("4", ".") + "\n# newpar\n" +
          word_line("1-2", "du", "SpaceAfter=No") + word_line("1", "de") + word_line("2", "le") +
          word_line("3", "!") + "\n# newdoc id = two\n" + word_line("1", "Hi", "BeginSeg=Yes"),
      "x.conllu");
  ASSERT_EQ(documents.size(), 2);
  const Document& one = documents[0];
  EXPECT_EQ(one.text, "I'd  go.\n\ndu!");
  EXPECT_EQ(one.sentences, (std::vector<Span>{{0, 8}, {10, 13}}));
  EXPECT_EQ(one.edus, (std::vector<Span>{{0, 1}, {1, 13}}));
  EXPECT_EQ(brackets(one.rst), "(N:1 S:cause:2)");
  EXPECT_EQ(one.rst.signals, (std::vector<Signal>{{2, false, "orphan", "orphan", {{1, 3}}, "gold"}}));
  EXPECT_EQ(documents[1].id, "two");
  EXPECT_EQ(documents[1].edus, (std::vector<Span>{{0, 2}}));
}

TEST(Conllu, NamesTheLineAndTheFault) {
  EXPECT_THAT(fault_in("conllu", word_line("1", "a") + "2\tb\t_"),
              HasSubstr("x.conllu:2: expected 10 columns"));
  EXPECT_THAT(fault_in("conllu", word_line("1", "a") + "\n# text = b\n"),
              HasSubstr("x.conllu:3: this sentence has no"));
  EXPECT_THAT(fault_in("conllu", "# text = a b\n" + word_line("1", "a")),
              HasSubstr("x.conllu:1: this text goes on after"));
  EXPECT_THAT(fault_in("conllu", word_line("1", "a") + word_line("2", "b", "Seg=B-seg")),
              HasSubstr("x.conllu:2: this is the first EDU, but words come before it"));
}

TEST(Rels, JoinsThePartsOfAUnitAndKeepsFurtherRowsAsSecondaryEdges) {
  const std::string sentences = "\t1-4\t1-4\ta b c d\ta b c d\t";
  const Document document = read_one("rels",
                                     "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\ts1_toks\ts2_"
                                     "toks\tunit1_sent\tunit2_sent\tdir\torig_label\n"
                                     "d\t1,3\t2\ta <*> c\tb" +
                                         sentences + "1<2\tmeans\nd\t1,3\t4\ta <*> c\td" + sentences +
                                         "1>2\tcause\n"
                                         "d\t1,3\t4\ta <*> c\td" +
                                         sentences + "1<2\tresult\n");
  EXPECT_EQ(document.id, "d");
  EXPECT_EQ(brackets(document.rst), "(S:cause:(N:same-unit:(N:1 S:means:2) N:same-unit:3) N:4)");
  EXPECT_EQ(document.rst.secondary_edges.at(0).relation, "result");
  EXPECT_THAT(write_document(document, {.format = "rels"}), HasSubstr("d\t1,3\t2\ta <*> c\tb\t"));
  EXPECT_THAT(fault_in("rels", "doc\tlabel\n"), HasSubstr("x.rels:1: the header has no column unit1_toks"));
}

}  // namespace
}  // namespace danwa::testing
