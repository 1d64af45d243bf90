#pragma once

#include <algorithm>
#include <array>

namespace danwa::nn {

inline constexpr int bucket_count = 16;

/// Lengths up to 4 have a bucket each, longer ones share ever wider buckets, and all past 128 the last.
inline int length_bucket(int length) {
  static constexpr std::array limits = {0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128};
  static constexpr auto buckets = [] {
    std::array<unsigned char, limits.back() + 2> all = {};
    for (int n = 0; n < std::ssize(all); ++n) all[n] = std::ranges::lower_bound(limits, n) - limits.begin();
    return all;
  }();
  return buckets[std::min(length, limits.back() + 1)];
}

inline constexpr int offset_bucket_count = 2 * bucket_count;

/// The same with a direction.
inline int offset_bucket(int offset) {
  return offset < 0 ? bucket_count + length_bucket(-offset) : length_bucket(offset);
}

}  // namespace danwa::nn
