#include "doc/splits.h"

#include "support/support.h"

namespace danwa {
namespace {

TEST(Splits, ATreeIsBuiltInPreorderAndGivesItsSplitsBack) {
  const LabelledSplit top{{0, 2, 3}, {Nuclearity::nn, "list"}, 1.0F, 0.5F};
  const LabelledSplit inner{{0, 1, 2}, {Nuclearity::sn, "cause"}, 0.25F, 0.75F};
  const RstTree tree = tree_of({inner, top}, 3);
  EXPECT_THAT(tree.nodes, ::testing::ElementsAre(RstNode{0, 2, no_parent, Role::root},
                                                 RstNode{0, 1, 0, Role::nucleus, "list", 0.25F, 0.5F},
                                                 RstNode{0, 0, 1, Role::satellite, "cause", 1.0F, 0.75F},
                                                 RstNode{1, 1, 1, Role::nucleus, "span", 1.0F, 0.75F},
                                                 RstNode{2, 2, 0, Role::nucleus, "list", 1.0F, 0.5F}));
  const std::vector<LabelledSplit> splits = splits_of(tree);
  ASSERT_EQ(splits.size(), 2);
  EXPECT_EQ(splits[0].split, top.split);
  EXPECT_EQ(splits[0].label, top.label);
  EXPECT_EQ(splits[1].split, inner.split);
  EXPECT_EQ(splits[1].label, inner.label);
}

}  // namespace
}  // namespace danwa
