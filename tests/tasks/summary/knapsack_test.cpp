#include "tasks/summary/knapsack.h"

#include <random>

#include "support/support.h"

namespace danwa {
namespace {

std::vector<KnapsackItem> random_items(int count, std::mt19937& random) {
  std::vector<KnapsackItem> items(count);
  for (int item = 0; item < count; ++item) {
    const int parent = item + 1 + static_cast<int>(random() % (count - item));
    items[item] = {parent < count ? parent : -1, static_cast<int>(random() % 8),
                   static_cast<double>(random() % 20)};
  }
  return items;
}

/// -1 for a choice that is not allowed.
double worth_of(const std::vector<KnapsackItem>& items, const std::vector<bool>& chosen,
                std::int64_t capacity) {
  double worth = 0;
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (!chosen[item]) continue;
    if (items[item].parent >= 0 && !chosen[items[item].parent]) return -1;
    capacity -= items[item].size;
    worth += items[item].worth;
  }
  return capacity < 0 ? -1 : worth;
}

TEST(TreeKnapsack, IsAsGoodAsTryingEverySubset) {
  std::mt19937 random(3);
  for (int round = 0; round < 400; ++round) {
    const auto items = random_items(round % 10, random);
    const std::int64_t capacity = random() % 30;
    double best = 0;
    std::vector<bool> chosen(items.size());
    for (unsigned subset = 0; subset < 1U << items.size(); ++subset) {
      for (std::size_t item = 0; item < items.size(); ++item) chosen[item] = subset >> item & 1;
      best = std::max(best, worth_of(items, chosen, capacity));
    }
    ASSERT_EQ(worth_of(items, tree_knapsack(items, capacity), capacity), best) << "round " << round;
  }
}

TEST(TreeKnapsack, ComesCloseWhenTheTableWouldBeTooLarge) {
  std::mt19937 random(4);
  for (int round = 0; round < 20; ++round) {
    const auto items = random_items(1000, random);
    const double best = worth_of(items, tree_knapsack(items, 800), 800);
    EXPECT_GE(worth_of(items, tree_knapsack(items, 800, 50'000), 800), 0.995 * best);
  }
}

TEST(TreeKnapsack, FillsUpAlongAChainOfEqualItems) {
  std::vector<KnapsackItem> items(1000);
  for (int item = 0; item < 1000; ++item) items[item] = {item - 1, 2, 1};
  EXPECT_EQ(worth_of(items, tree_knapsack(items, 1000, 10'000), 1000), 500);
}

}  // namespace
}  // namespace danwa
