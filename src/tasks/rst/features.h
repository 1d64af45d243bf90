#pragma once

#include <algorithm>
#include <array>

namespace danwa::rst {

/// The largest unit that ends at a boundary between EDUs.
enum class Level { edu, sentence, paragraph, edge };
inline constexpr int level_count = 4;

inline constexpr int bucket_count = 16;

inline int length_bucket(int length) {
  static constexpr std::array limits = {0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128};
  static constexpr auto buckets = [] {
    std::array<unsigned char, limits.back() + 2> all = {};
    for (int n = 0; n < std::ssize(all); ++n) all[n] = std::ranges::lower_bound(limits, n) - limits.begin();
    return all;
  }();
  return buckets[std::min(length, limits.back() + 1)];
}

inline constexpr float head_dropout = 0.2F;

}  // namespace danwa::rst
