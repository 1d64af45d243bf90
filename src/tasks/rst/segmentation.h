#pragma once

#include <deque>

#include "tasks/rst/network.h"

namespace danwa::rst {

/// How much segment() keeps; each includes those before it.
enum class Detail { edus, vectors, chances };

/// The probability of each BreakClass at a token.
struct BreakChance {
  std::uint32_t start = 0;  ///< The token's.
  std::array<float, break_classes> classes = {};
};

/// A text's EDUs, in tokens.
struct Segmentation {
  std::vector<int> first_tokens;
  std::vector<int> lengths;
  std::vector<Level> levels;               ///< Before each EDU.
  std::deque<std::vector<float>> vectors;  ///< Of each EDU, before it sees the others.
  std::vector<BreakChance> chances;        ///< Wherever a break is not forbidden.
};

/// The level of the boundary before an EDU that starts at this token.
inline Level level_at(const Token& token, bool starts_sentence) {
  return token.gap == Gap::paragraph ? Level::paragraph : starts_sentence ? Level::sentence : Level::edu;
}

/// Reads the windows in parallel. Token states are freed as soon as they are pooled.
Segmentation segment(const Network& network, std::span<const Token> tokens, Detail detail, Threads& threads,
                     int treebank = 0);

}  // namespace danwa::rst
