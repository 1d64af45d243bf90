#pragma once

#include <array>
#include <span>
#include <vector>

#include "nn/buckets.h"

namespace danwa::rst {

/// The largest unit that ends at a boundary between EDUs.
enum class Level { edu, sentence, paragraph, edge };
inline constexpr int level_count = 4;

using nn::bucket_count;
using nn::length_bucket;

inline constexpr float head_dropout = 0.2F;

/// The first and the last index of each range.
inline std::array<std::vector<int>, 2> ends_of(std::span<const int> bounds) {
  std::vector<int> last(bounds.begin() + 1, bounds.end());
  for (int& index : last) --index;
  return {std::vector<int>(bounds.begin(), bounds.end() - 1), std::move(last)};
}

}  // namespace danwa::rst
