#include "structure/binarise.h"

#include "doc/check.h"
#include "structure/relations.h"
#include "support/support.h"
#include "support/trees.h"

namespace danwa::testing {
namespace {

// One node with a child for each letter: S, N for the only nucleus, or M for one of several.
RstTree one_node(std::string_view roles) {
  TreeBuilder builder;
  const int root = builder.add_group();
  for (int edu = 0; edu < std::ssize(roles); ++edu) {
    builder.attach(builder.add_leaf(edu), root, roles[edu] == 'S' ? Role::satellite : Role::nucleus,
                   roles[edu] == 'S'   ? "s"
                   : roles[edu] == 'M' ? "m"
                                       : "span");
  }
  return std::move(builder).build();
}

TEST(Binarise, BranchesRightAndTakesLeftSatellitesFirst) {
  EXPECT_EQ(brackets(binarise(one_node("MMM"))), "(N:m:1 N:m:(N:m:2 N:m:3))");
  EXPECT_EQ(brackets(binarise(one_node("SNS"))), "(N:(S:s:1 N:2) S:s:3)");
  EXPECT_EQ(brackets(binarise(one_node("SSN"))), "(S:s:1 N:(S:s:2 N:3))");
  EXPECT_EQ(brackets(binarise(one_node("SMM"))), "(S:s:1 N:(N:m:2 N:m:3))");
  EXPECT_EQ(brackets(binarise(one_node("MSM"))), "(N:m:(N:1 S:s:2) N:m:3)");
}

TEST(Binarise, KeepsEveryNodeAndWhatPointsAtIt) {
  RandomDocuments documents(3, true);
  for (int round = 0; round < 500; ++round) {
    Document document = documents.next();
    const RstTree tree = document.rst;
    const RstTree binary = document.rst = binarise(tree);
    check(document, "binarised");
    ASSERT_EQ(binary.nodes.size(), 2 * document.edus.size() - Children(tree).roots().size());
    ASSERT_EQ(binarise(binary), binary);
    for (std::size_t index = 0; index < tree.secondary_edges.size(); ++index) {
      const RstNode& before = tree.nodes[tree.secondary_edges[index].target];
      const RstNode& after = binary.nodes[binary.secondary_edges[index].target];
      ASSERT_EQ(std::pair(after.first, after.last), std::pair(before.first, before.last));
    }
    document.rst = flatten(binary);
    check(document, "flattened");
    ASSERT_EQ(brackets(binarise(document.rst)), brackets(binary));
  }
}

TEST(Flatten, UndoesRightBranchingAndMovesSignals) {
  RstTree binary = binarise(one_node("MMMM"));
  binary.signals.push_back({2, false, "dm", "dm"});
  const RstTree flat = flatten(binary);
  EXPECT_EQ(flat.nodes, one_node("MMMM").nodes);
  EXPECT_EQ(flat.nodes[flat.signals[0].source].first, 1);
}

TEST(RelationMap, KnowsGumAndRstDt) {
  const RelationMap classes = RelationMap::named("rstdt18");
  EXPECT_EQ(classes("joint-sequence"), "Temporal");
  EXPECT_EQ(classes("elaboration-object-attribute-e"), "Elaboration");
  EXPECT_EQ(classes("consequence-n-e"), "Cause");
  EXPECT_EQ(classes("TextualOrganization"), "Textual-organization");
  EXPECT_EQ(classes("manner-means"), "Manner-Means");
  EXPECT_EQ(RelationMap::named("gum15")("topic-question"), "topic");
  EXPECT_THAT(message_of<InputError>([&] { classes("whim"); }),
              ::testing::HasSubstr(R"("whim" is not in rstdt18)"));
  EXPECT_THROW(RelationMap::named("no such table"), UsageError);
}

TEST(RelationMap, ReadsAUsersTable) {
  RstTree tree = one_node("SMM");
  tree.relation_types = {{"unused", false}, {"m", true}};
  tree.secondary_edges = {{1, 2, "s"}};
  RelationMap("# old, new\r\n\"S\";side;\r\n\r\nm\tmain\r\n", "table").apply(tree);
  EXPECT_EQ(brackets(tree), "(S:side:1 N:main:2 N:main:3)");
  EXPECT_EQ(tree.secondary_edges[0].relation, "side");
  EXPECT_EQ(tree.relation_types, (std::vector<RelationType>{{"main", true}}));
  EXPECT_THAT(message_of<InputError>([] { RelationMap("a b\nA c\n", "table"); }),
              ::testing::HasSubstr(R"(table:2: "A" already maps to "b")"));
}

}  // namespace
}  // namespace danwa::testing
