#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace danwa {

struct KnapsackItem {
  int parent = -1;  ///< The item without which this one cannot be taken, or -1.
  std::int64_t size = 0;
  double worth = 0;  ///< Not negative.
};

/// Which items of a forest, given in any order, are worth most within `capacity` (Hirao et al. 2015).
///
/// The answer is exact if items times capacity is at most `most_cells`. Beyond that, the subtrees with the
/// most worth for their size are taken first, and only the last of the capacity is filled exactly.
std::vector<bool> tree_knapsack(std::span<const KnapsackItem> items, std::int64_t capacity,
                                std::int64_t most_cells = std::int64_t{1} << 26);

}  // namespace danwa
