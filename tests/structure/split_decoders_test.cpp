#include "structure/split_decoders.h"

#include <cmath>
#include <map>
#include <random>
#include <set>

#include "support/support.h"

namespace danwa {
namespace {

using SplitSet = std::set<Split>;

SplitScorer random_scorer(unsigned seed) {
  return [seed](std::span<const Split> splits) {
    std::vector<float> scores;
    for (const Split& split : splits) {
      std::mt19937 engine(((seed * 101 + split.start) * 101 + split.cut) * 101 + split.end);
      scores.push_back(std::normal_distribution<float>(0, 1.5F)(engine));
    }
    return scores;
  };
}

/// Every binary tree over the span that has each required span as a node, with its top-down probability.
std::map<SplitSet, double> every_tree(int start, int end, const std::vector<std::pair<int, int>>& required,
                                      const SplitScorer& scorer) {
  if (end - start == 1) return {{{}, 1.0}};
  std::vector<Split> splits;
  for (int cut = start + 1; cut < end; ++cut) {
    const auto breaks = [&](const std::pair<int, int>& span) {
      return span.first < cut && cut < span.second && (start < span.first || span.second < end);
    };
    if (std::ranges::none_of(required, breaks)) splits.push_back({start, cut, end});
  }
  const std::vector<float> scores = scorer(splits);
  double total = 0;
  for (const double score : scores) total += std::exp(score);
  std::map<SplitSet, double> trees;
  for (std::size_t i = 0; i < splits.size(); ++i) {
    const auto rights = every_tree(splits[i].cut, end, required, scorer);
    for (const auto& [left, p] : every_tree(start, splits[i].cut, required, scorer)) {
      for (const auto& [right, q] : rights) {
        SplitSet tree = left;
        tree.insert(right.begin(), right.end());
        tree.insert(splits[i]);
        trees[tree] = p * q * std::exp(static_cast<double>(scores[i])) / total;
      }
    }
  }
  return trees;
}

std::vector<int> depths_under(int units, const std::vector<std::pair<int, int>>& required) {
  std::vector<int> depths(units + 1);
  for (const auto& [start, end] : required) {
    for (int boundary = start + 1; boundary < end; ++boundary) ++depths[boundary];
  }
  return depths;
}

SplitSet set_of(const std::vector<DecodedSplit>& decoded) {
  SplitSet splits;
  for (const DecodedSplit& node : decoded) splits.insert(node.split);
  return splits;
}

TEST(SplitDecoders, AgreeWithAListOfEverySmallTree) {
  for (unsigned seed = 0; seed < 48; ++seed) {
    const int units = 1 + static_cast<int>(seed % 8);
    std::vector<std::pair<int, int>> required;
    if (units > 5 && seed % 3 == 0) required = {{1, 5}, {2, 4}, {5, units}};
    const SplitScorer scorer = random_scorer(seed);
    const auto trees = every_tree(0, units, required, scorer);
    std::map<std::pair<int, int>, double> marginals;
    for (const auto& [tree, probability] : trees) {
      for (const Split& split : tree) marginals[{split.start, split.end}] += probability;
    }
    const auto expected_spans = [&](const SplitSet& tree) {
      double sum = 0;
      for (const Split& split : tree) sum += marginals[{split.start, split.end}];
      return sum;
    };
    double most = 0;
    for (const auto& [tree, probability] : trees) most = std::max(most, expected_spans(tree));

    const std::vector<int> depths = depths_under(units, required);
    const std::vector<DecodedSplit> mbr = decode_mbr(depths, scorer, 0);
    ASSERT_TRUE(trees.contains(set_of(mbr))) << seed;
    EXPECT_NEAR(expected_spans(set_of(mbr)), most, 1e-5) << seed;
    for (const auto& [split, probability] : mbr) {
      EXPECT_NEAR(probability, (marginals[{split.start, split.end}]), 1e-5) << seed;
    }

    const SplitSet greedy = set_of(decode_greedy(depths, scorer));
    ASSERT_TRUE(trees.contains(greedy)) << seed;
    for (const Split& chosen : greedy) {
      for (const auto& [tree, probability] : trees) {
        for (const Split& other : tree) {
          if (other.start != chosen.start || other.end != chosen.end) continue;
          EXPECT_GE(scorer({&chosen, 1})[0], scorer({&other, 1})[0]) << seed;
        }
      }
    }
  }
}

TEST(SplitDecoders, GiveAValidTreeFromAnyScores) {
  const float infinity = std::numeric_limits<float>::infinity();
  const std::vector<float> odd = {0, 1, -3, 3e38F, -3e38F, infinity, -infinity, std::nanf("")};
  std::mt19937 engine(1);
  const SplitScorer scorer = [&](std::span<const Split> splits) {
    std::vector<float> scores(splits.size());
    for (float& score : scores) score = odd[engine() % odd.size()];
    return scores;
  };
  for (const int units : {2, 3, 17, 90}) {
    const std::vector<int> depths(units + 1);
    for (const auto& decoded : {decode_greedy(depths, scorer), decode_mbr(depths, scorer)}) {
      std::set<std::pair<int, int>> open = {{0, units}};
      for (const auto& [split, probability] : decoded) {
        ASSERT_EQ(open.erase({split.start, split.end}), 1);
        ASSERT_TRUE(split.start < split.cut && split.cut < split.end);
        EXPECT_TRUE(probability >= 0 && probability <= 1);
        open.insert({{split.start, split.cut}, {split.cut, split.end}});
      }
      EXPECT_EQ(open.size(), units);
    }
  }
}

}  // namespace
}  // namespace danwa
