#include "doc/tree.h"

#include "doc/align.h"
#include "doc/check.h"
#include "doc/dependencies.h"
#include "support/support.h"
#include "support/trees.h"

namespace danwa::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// EDU 1, elaborated by a list of EDUs 2 to 4. The nodes are added out of order, with needless groups.
RstTree elaborated_list() {
  TreeBuilder builder;
  const int list = builder.add_group();
  const int only_child = builder.add_group();
  const int root = builder.add_group();
  builder.attach(builder.add_group(), root, Role::satellite, "empty");
  for (const int edu : {3, 1, 2}) builder.attach(builder.add_leaf(edu), list, Role::nucleus, "list");
  builder.attach(list, only_child, Role::nucleus, "span");
  builder.attach(only_child, root, Role::satellite, "elaboration");
  builder.attach(builder.add_leaf(0), root, Role::nucleus, "span");
  builder.draft().signals.push_back({list, false, "dm", "dm"});
  return std::move(builder).build();
}

std::vector<int> heads_in(DependencyScheme scheme) {
  std::vector<int> heads;
  for (const Dependency& arc : dependencies_of(elaborated_list(), scheme)) heads.push_back(arc.head + 1);
  return heads;
}

TEST(TreeBuilder, YieldsPreorderWithoutNeedlessGroups) {
  const RstTree tree = elaborated_list();
  EXPECT_EQ(brackets(tree), "(N:1 S:elaboration:(N:list:2 N:list:3 N:list:4))");
  EXPECT_EQ(tree.signals[0].source, 2);
  EXPECT_THAT(leaves_of(tree), ElementsAre(1, 3, 4, 5));
  EXPECT_THAT(heads_of(tree), ElementsAre(0, 0, 1, 1, 2, 3));
  const Children children(tree);
  EXPECT_EQ(std::vector(children.of(2).begin(), children.of(2).end()), (std::vector{3, 4, 5}));
}

TEST(Dependencies, FollowTheThreeSchemes) {
  EXPECT_THAT(heads_in(DependencyScheme::li), ElementsAre(0, 1, 2, 2));
  EXPECT_THAT(heads_in(DependencyScheme::chain), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(heads_in(DependencyScheme::hirao), ElementsAre(0, 1, 1, 1));
}

TEST(Dependencies, GiveTheTreeBack) {
  RandomDocuments documents(1);
  for (int round = 0; round < 500; ++round) {
    const RstTree tree = documents.next().rst;
    ASSERT_EQ(brackets(tree_from(dependencies_of(tree), DependencyScheme::li).builder.build()),
              brackets(tree));
  }
}

TEST(Dependencies, InAChainGiveBackEveryTreeWhoseListsDoNotHoldTheirOwnKind) {
  RandomDocuments documents(2);
  int tried = 0;
  for (int round = 0; round < 1000; ++round) {
    const RstTree tree = documents.next().rst;
    // A later nucleus whose head path meets the same relation again reads as more nuclei of its parent.
    std::vector<std::string> above(tree.nodes.size());
    bool ambiguous = false;
    for (std::size_t index = 0; index < above.size(); ++index) {
      const RstNode& node = tree.nodes[index];
      if (node.role != Role::nucleus) continue;
      ambiguous = ambiguous || above[node.parent].find(node.relation) != std::string::npos;
      above[index] = above[node.parent] + (is_member(node) ? node.relation : "");
    }
    if (ambiguous) continue;
    ++tried;
    const auto chain = DependencyScheme::chain;
    ASSERT_EQ(brackets(tree_from(dependencies_of(tree, chain), chain).builder.build()), brackets(tree));
  }
  EXPECT_GT(tried, 500);
}

TEST(Dependencies, AfterHiraoGiveATreeWithTheSameHeadsAndRelations) {
  RandomDocuments documents(8, true);
  const auto hirao = DependencyScheme::hirao;
  for (int round = 0; round < 1000; ++round) {
    const std::vector<Dependency> arcs = dependencies_of(documents.next().rst, hirao);
    const std::vector<Dependency> back = dependencies_of(tree_from(arcs, hirao).builder.build(), hirao);
    for (std::size_t edu = 0; edu < arcs.size(); ++edu) {
      ASSERT_EQ(std::tie(back[edu].head, back[edu].relation), std::tie(arcs[edu].head, arcs[edu].relation));
    }
  }
}

TEST(Dependencies, InAChainAlwaysGiveSomeTree) {
  RandomDocuments documents(9, true);
  const auto chain = DependencyScheme::chain;
  for (int round = 0; round < 1000; ++round) {
    const RstTree tree = documents.next().rst;
    ASSERT_THAT(tree_from(dependencies_of(tree, chain), chain).crossing, ElementsAre()) << brackets(tree);
  }
}

TEST(Dependencies, ThatFitNoTreeAreNamed) {
  const auto li = DependencyScheme::li;
  EXPECT_THAT(tree_from({{1, "a"}, {0, "a"}, {}}, li).cyclic, ElementsAre(0));
  EXPECT_THAT(tree_from({{2, "a"}, {}, {}}, li).crossing, ElementsAre(0));
}

TEST(Check, NamesEachFault) {
  const Document good{.text = "a é c d", .edus = {{0, 1}, {2, 4}, {5, 6}, {7, 8}}, .rst = elaborated_list()};
  check(good, "good");
  const std::vector<std::pair<std::string, std::function<void(Document&)>>> faults = {
      {"x: EDU 3 ends after the text", [](Document& d) { d.edus[3].end = 9; }},
      {"x: EDU 1 starts or ends inside a character", [](Document& d) { d.edus[1].end = 3; }},
      {"x: EDU 1 starts before the last one ends", [](Document& d) { d.edus[1].start = 0; }},
      {"x: sentence 0 is empty",
       [](Document& d) {
         d.sentences = {{1, 1}};
       }},
      {"x: paragraph 0 has a wrong level",
       [](Document& d) {
         d.paragraphs = {{{0, 1}, BlockKind::heading, 7}};
       }},
      {"x: node 0 covers EDUs 0 to 4", [](Document& d) { d.rst.nodes[0].last = 4; }},
      {"x: node 3 is out of place", [](Document& d) { d.rst.nodes[3].parent = 0; }},
      {"x: EDU 3 has no leaf", [](Document& d) { d.rst.nodes.pop_back(); }},
      {"x: node 0 has no nucleus", [](Document& d) { d.rst.nodes[1].role = Role::satellite; }},
      {"x: node 2 is a satellite without a relation", [](Document& d) { d.rst.nodes[2].relation = "span"; }},
      {"x: node 1 has a probability", [](Document& d) { d.rst.nodes[1].span_probability = 2.0F; }},
      {"x: signal 0 names a source", [](Document& d) { d.rst.signals[0].secondary = true; }},
      {"x: secondary edge 0 names a node",
       [](Document& d) {
         d.rst.secondary_edges = {{0, 6, "a"}};
       }},
  };
  for (const auto& [message, spoil] : faults) {
    Document document = good;
    spoil(document);
    EXPECT_THAT(message_of<InputError>([&] { check(document, "x"); }), HasSubstr(message));
  }
}

TEST(Align, MovesEdusOntoRawText) {
  const Document tokenised{.text = "It 's wet , né ?", .edus = {{0, 11}, {12, 17}}};
  const Document moved = with_annotation({.text = " It's wet,\n\nné? "}, tokenised, "x");
  EXPECT_EQ(moved.slice(moved.edus[0]), "It's wet,");
  EXPECT_EQ(moved.slice(moved.edus[1]), "né?");
  EXPECT_THAT(message_of<InputError>([&] { with_annotation({.text = "It's dry"}, tokenised, "x"); }),
              HasSubstr(R"(x: the EDUs have "wet , né ?" where the text has "dry")"));
}

}  // namespace
}  // namespace danwa::testing
