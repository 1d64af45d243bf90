#include "structure/spanning_tree.h"

#include <algorithm>
#include <limits>
#include <map>
#include <random>

#include "support/support.h"

namespace danwa {
namespace {

bool reaches_a_root(const std::vector<int>& heads) {
  return std::ranges::all_of(heads, [&](int at) {
    for (std::size_t steps = 0; at != no_head && steps < heads.size(); ++steps) at = heads[at];
    return at == no_head;
  });
}

/// Minus the roots, then the score: the larger, the better the tree.
using Worth = std::pair<int, float>;

TEST(SpanningTree, IsTheBestOfAllTreesWithTheFewestRoots) {
  std::mt19937 engine(1);
  for (int trial = 0; trial < 300; ++trial) {
    const int words = 1 + trial % 5;
    std::vector<Arc> arcs;
    std::vector<std::map<int, float>> scores(words);
    for (int word = 0; word < words; ++word) {
      for (int head = no_head; head < words; ++head) {
        if (head != no_head && trial % 2 == 0 && engine() % 2 == 0) continue;
        arcs.push_back({word, head, static_cast<float>(engine() % 41) - (head == no_head ? 5 : 20)});
        scores[word][head] = arcs.back().score;
      }
    }
    const auto worth_of = [&](const std::vector<int>& heads) {
      Worth worth;
      for (int word = 0; word < words; ++word) {
        if (!scores[word].contains(heads[word])) return Worth{-99, 0};
        worth = {worth.first - (heads[word] == no_head), worth.second + scores[word][heads[word]]};
      }
      return reaches_a_root(heads) ? worth : Worth{-99, 0};
    };
    Worth best{-99, 0};
    std::vector<int> heads(words, no_head);
    for (int carried = 0; carried < words;) {
      best = std::max(best, worth_of(heads));
      for (carried = 0; carried < words && ++heads[carried] == words; ++carried) heads[carried] = no_head;
    }
    ASSERT_EQ(worth_of(best_spanning_tree(words, arcs)), best) << trial;
    ASSERT_TRUE(trial % 2 == 0 || best.first == -1);
  }
}

TEST(SpanningTree, ScoresThatAreNotFiniteGiveATree) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::array scores = {infinity, -infinity, std::numeric_limits<float>::quiet_NaN(), 3e38F, -3e38F};
  std::vector<Arc> arcs;
  arcs.reserve(8 * 9);
  for (int i = 0; i < 8 * 9; ++i) arcs.push_back({i / 9, i % 9 - 1, scores[i % scores.size()]});
  const std::vector<int> heads = best_spanning_tree(8, arcs);
  EXPECT_TRUE(reaches_a_root(heads));
  EXPECT_EQ(std::ranges::count(heads, no_head), 1);
  EXPECT_TRUE(best_spanning_tree(0, {}).empty());
}

TEST(SpanningTree, CyclesMayNestAsDeepAsTheSentenceIsLong) {
  constexpr int words = 100'000;
  std::vector<Arc> arcs;
  for (int word = 0; word < words; ++word) {
    arcs.push_back({word, no_head, word + 1 == words ? 1e6F : 0});
    if (word > 0) arcs.push_back({word, word - 1, 2});
    if (word + 1 < words) arcs.push_back({word, word + 1, 1});
  }
  const std::vector<int> heads = best_spanning_tree(words, arcs);
  for (int word = 0; word < words; ++word) ASSERT_EQ(heads[word], word + 1 == words ? no_head : word + 1);
}

}  // namespace
}  // namespace danwa
