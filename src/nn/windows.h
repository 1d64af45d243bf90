#pragma once

#include <vector>

namespace danwa::nn {

/// Tokens [start, start + size) that an encoder sees at once; it answers for [own_start, own_end).
struct Window {
  int start = 0;
  int size = 0;
  int own_start = 0;
  int own_end = 0;
};

/// The fewest windows of one size, at most `limit`, that own every token once, with at least `margin` tokens
/// of context on each side wherever the text has them. `limit` is more than twice the margin.
std::vector<Window> windows_over(int tokens, int limit, int margin);

}  // namespace danwa::nn
