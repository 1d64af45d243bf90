#include "metrics/coreference.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "metrics/assignment.h"

namespace danwa {
namespace {

Document with_entities(const std::vector<Span>& spans, std::vector<Entity> entities) {
  Document document{.text = "a b-c d e", .entities = std::move(entities)};
  for (const Span span : spans) document.words.push_back({span});
  return document;
}

const std::vector<Span> coarse_words = {{0, 1}, {2, 5}, {6, 7}, {8, 9}};

TEST(Coreference, MatchesSpansAcrossOtherWords) {
  const Document gold = with_entities(coarse_words, {{{{0, 1, 0}, {3, 3, 3}}}});
  const Document predicted =
      with_entities({{0, 1}, {2, 3}, {3, 4}, {4, 5}, {6, 7}, {8, 9}}, {{{{0, 3, 1}, {5, 5, 5}}}});
  EXPECT_DOUBLE_EQ(score_coreference(gold, predicted, {.head_match = false}).conll_f1(), 100);
  EXPECT_DOUBLE_EQ(score_coreference(gold, predicted).mentions.f1(), 50);
}

TEST(Coreference, MentionsWithOneHeadPairByOverlap) {
  // "a" and "a b-c d" have one head. The predicted "a b-c" covers all of the first, and 2/3 of the second.
  const Document gold = with_entities(coarse_words, {{{{0, 0, 0}, {3, 3, 3}}}, {{{0, 2, 0}, {2, 2, 2}}}});
  const Document predicted = with_entities(coarse_words, {{{{0, 1, 0}, {3, 3, 3}}}});
  const CorefCounts counts = score_coreference(gold, predicted);
  EXPECT_DOUBLE_EQ(counts.muc.precision(), 100);
  EXPECT_DOUBLE_EQ(counts.muc.recall(), 50);
  EXPECT_DOUBLE_EQ(counts.mentions.recalled, 2);
}

TEST(Assignment, IsTheBestOfAllPermutations) {
  constexpr int size = 5;
  std::mt19937 random(3);
  for (int round = 0; round < 300; ++round) {
    double worth[size][size] = {};
    std::vector<std::vector<Offer>> rows(size);
    for (int cell = 0; cell < size * size; ++cell) {
      if (random() % 2 == 0) continue;
      worth[cell / size][cell % size] = 1 + random() % 6;
      rows[cell / size].push_back({cell % size, worth[cell / size][cell % size]});
    }
    const auto total = [&](const std::vector<int>& columns) {
      double sum = 0;
      std::set<int> taken;
      for (int row = 0; row < size; ++row) {
        if (columns[row] != no_column)
          sum += taken.insert(columns[row]).second ? worth[row][columns[row]] : 1e9;
      }
      return sum;
    };
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 0);
    double best = 0;
    do {
      best = std::max(best, total(order));
    } while (std::next_permutation(order.begin(), order.end()));
    ASSERT_EQ(total(best_assignment(rows, size)), best);
  }
}

}  // namespace
}  // namespace danwa
