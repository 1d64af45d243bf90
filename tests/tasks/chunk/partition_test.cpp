#include "tasks/chunk/partition.h"

#include <limits>
#include <random>

#include "support/support.h"

namespace danwa::chunking {
namespace {

constexpr double too_large = std::numeric_limits<double>::infinity();

double chunk_cost(const std::vector<Extent>& pieces, int first, int end, std::int64_t limit) {
  const std::int64_t size = pieces[end - 1].to - pieces[first].from;
  return size > limit ? too_large : pieces[first].cut_cost + size_cost(size, limit);
}

TEST(Partition, IsAsCheapAsTryingEveryStart) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const std::int64_t limit = 9 + random() % 60;
    std::vector<Extent> pieces(1 + random() % 60);
    std::int64_t total = 0;
    for (Extent& piece : pieces) {
      piece.from = total;
      piece.to = total += random() % 10;
      piece.cut_cost = static_cast<double>(random() % 100) / 10 - 2;
    }
    const int count = static_cast<int>(pieces.size());
    std::vector<double> best(count + 1, too_large);
    best[0] = 0;
    for (int end = 1; end <= count; ++end) {
      for (int first = 0; first < end; ++first) {
        best[end] = std::min(best[end], best[first] + chunk_cost(pieces, first, end, limit));
      }
    }
    std::vector<int> starts = partition(pieces, limit);
    ASSERT_EQ(starts[0], 0);
    starts.push_back(count);
    double cost = 0;
    for (std::size_t i = 0; i + 1 < starts.size(); ++i)
      cost += chunk_cost(pieces, starts[i], starts[i + 1], limit);
    ASSERT_NEAR(cost, best[count], 1e-9) << "round " << round;
  }
}

}  // namespace
}  // namespace danwa::chunking
