#pragma once

#include <algorithm>
#include <span>

#include "nn/backend.h"

namespace danwa::nn {

/// A word looks this many words to each side for its head, and for the ends of its mention.
inline constexpr int word_reach = 128;

/// A row for each word of some consecutive sentences.
struct WordVectors {
  Tensor rows;
  /// The sentences' first words and the end of the last, as indices into Document::words.
  std::span<const int> bounds;

  int first_word() const { return bounds.front(); }

  struct Range {
    int first = 0;
    int end = 0;
  };

  /// The rows of a row's sentence that are within its reach.
  Range around(int row) const {
    const auto next = std::ranges::upper_bound(bounds, first_word() + row);
    return {std::max(*(next - 1) - first_word(), row - word_reach),
            std::min(*next - first_word(), row + word_reach + 1)};
  }
};

}  // namespace danwa::nn
