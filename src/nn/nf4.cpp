#include "nn/nf4.h"

#include <algorithm>
#include <cmath>

namespace danwa::nn {

Nf4::Nf4(std::span<const float> values) : size(values.size()), codes((size + block - 1) / block * block / 2) {
  for (std::size_t first = 0; first < size; first += block) {
    const auto own = values.subspan(first, std::min<std::size_t>(block, size - first));
    const float scale =
        scales.emplace_back(std::abs(std::ranges::max(own, {}, [](float x) { return std::abs(x); })));
    for (std::size_t i = 0; i < own.size(); ++i) {
      int code = 0;
      for (std::size_t next = 1; next < levels.size(); ++next)
        code += 2 * own[i] > scale * (levels[next - 1] + levels[next]) ? 1 : 0;
      codes[(first + i) / 2] |= code << (i % 2 * 4);
    }
  }
}

std::vector<float> Nf4::floats() const {
  std::vector<float> values(size);
  for (std::size_t i = 0; i < size; ++i)
    values[i] = scales[i / block] * levels[codes[i / 2] >> (i % 2 * 4) & 15];
  return values;
}

}  // namespace danwa::nn
