#include "structure/shift_reduce.h"

#include <random>
#include <set>

#include "support/support.h"

namespace danwa {
namespace {

TEST(ShiftReduce, AnyScoresGiveALegalTreeWhoseOracleMeetsTheSameStates) {
  std::mt19937 engine(1);
  for (int round = 0; round < 300; ++round) {
    const int units = 1 + round % 12;
    std::vector<int> depths(units + 1);
    for (int& depth : depths) depth = static_cast<int>(engine() % (1 + round % 3));
    std::vector<Split> met;
    const std::vector<Split> tree = decode_shift_reduce(depths, [&](std::span<const Split> states) {
      met.push_back(states[0]);
      return std::vector{static_cast<float>(engine() % 2) - 0.5F};
    });
    ASSERT_EQ(tree.size(), units - 1);
    std::vector<LabelledSplit> nodes;
    for (const Split& split : tree) {
      EXPECT_THAT(legal_cuts(depths, split.start, split.end), ::testing::Contains(split.cut));
      nodes.push_back({split, {}});
    }
    std::vector<Split> replayed;
    for (const Transition& transition : oracle_transitions(nodes, units))
      replayed.push_back(transition.state);
    EXPECT_EQ(replayed, met);
  }
}

TEST(ShiftReduce, AScorerCanChooseEachOfTheFourteenTreesOfFiveUnits) {
  std::set<std::vector<Split>> trees;
  for (int bits = 0; bits < 256; ++bits) {
    int turn = 0;
    trees.insert(decode_shift_reduce(std::vector<int>(6), [&](auto) {
      return std::vector{static_cast<float>(bits >> turn++ & 1) - 0.5F};
    }));
  }
  EXPECT_EQ(trees.size(), 14);
}

}  // namespace
}  // namespace danwa
