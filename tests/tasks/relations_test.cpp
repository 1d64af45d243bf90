#include "support/networks.h"
#include "support/support.h"
#include "tasks/relations/arguments.h"
#include "tasks/relations/word_graph.h"

namespace danwa::relations {
namespace {

TEST(Arguments, AreTheBestOfAllThatAreApartOrOneInsideTheOther) {
  EXPECT_FALSE(best_arguments(std::vector<float>(4)));
  for (int seed = 0; seed < 200; ++seed) {
    const int units = 2 + seed % 5;
    const std::vector<float> scores = testing::normal_values(4 * units, seed);
    std::array<nn::Range, 2> best;
    float most = -1e9F;
    for (int code = 0; code < units * units * units * units; ++code) {
      const int a = code % units, b = code / units % units, c = code / units / units % units,
                d = code / units / units / units;
      const bool legal = a <= b && c <= d && (b < c || d < a || (a < c && d < b) || (c < a && b < d));
      const float score = scores[4 * a] + scores[4 * b + 1] + scores[4 * c + 2] + scores[4 * d + 3];
      if (!legal || score <= most) continue;
      most = score;
      best = {{{a, b + 1}, {c, d + 1}}};
    }
    EXPECT_EQ(best_arguments(scores), best) << seed;
  }
}

TEST(WordGraph, KeepsTheNearestAntecedentOfEachLabel) {
  using Edges = std::vector<WordGraph::Edge>;
  const WordGraph graph{{}, 0, {{1, 6, 0}, {3, 6, 0}, {1, 6, 1}, {1, 4, 0}}};
  EXPECT_EQ(graph.nearest(false), (Edges{{1, 4, 0}, {3, 6, 0}, {1, 6, 1}}));
  EXPECT_EQ(graph.nearest(true), (Edges{{4, 1, 0}, {6, 1, 1}, {6, 3, 0}}));
}

}  // namespace
}  // namespace danwa::relations
