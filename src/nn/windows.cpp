#include "nn/windows.h"

#include <cstdint>

namespace danwa::nn {

std::vector<Window> windows_over(int tokens, int limit, int margin) {
  if (tokens == 0) return {};
  if (tokens <= limit) return {{0, tokens, 0, tokens}};
  const auto divide_up = [](int a, int b) { return (a + b - 1) / b; };
  const int count = divide_up(tokens - 2 * margin, limit - 2 * margin);
  const int size = divide_up(tokens - 2 * margin, count) + 2 * margin;
  std::vector<Window> windows;
  for (int i = 0; i < count; ++i) {
    const auto start = static_cast<int>(std::int64_t{tokens - size} * i / (count - 1));
    if (i > 0) windows.back().own_end = (windows.back().start + size + start) / 2;
    windows.push_back({start, size, i > 0 ? windows.back().own_end : 0, tokens});
  }
  return windows;
}

}  // namespace danwa::nn
