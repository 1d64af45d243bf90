#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tokenize/subwords.h"
#include "tokenize/tokenizer_file.h"

namespace danwa {

/// The ranked merges of byte-pair encoding (Sennrich et al. 2016).
class Merges {
 public:
  explicit Merges(const TokenizerFile& file);

  /// Joins neighbours among the pieces from `first` on, best merge first and leftmost first, in O(n log n).
  void apply(std::vector<Subword>& pieces, std::size_t first) const;

 private:
  struct Merge {
    std::int32_t left = no_piece;
    std::int32_t right = no_piece;
    std::int32_t joined = no_piece;
    std::int32_t rank = 0;
  };

  std::size_t slot_of(std::int32_t left, std::int32_t right) const;

  std::vector<Merge> slots_;  // A power of two, at most half full.
};

}  // namespace danwa
