#pragma once

#include <deque>

#include "tasks/rst/network.h"

namespace danwa::rst {

/// A text's EDUs, in tokens.
struct Segmentation {
  std::vector<int> first_tokens;
  std::vector<int> lengths;
  std::vector<Level> levels;               ///< Before each EDU.
  std::deque<std::vector<float>> vectors;  ///< Of each EDU, before it sees the others; only if asked for.
};

/// The level of the boundary before an EDU that starts at this token.
inline Level level_at(const Token& token, bool starts_sentence) {
  return token.gap == Gap::paragraph ? Level::paragraph : starts_sentence ? Level::sentence : Level::edu;
}

/// Reads the windows in parallel. Token states are freed as soon as they are pooled.
Segmentation segment(const Network& network, std::span<const Token> tokens, bool with_vectors,
                     Threads& threads);

}  // namespace danwa::rst
