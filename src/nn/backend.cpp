#include "nn/backend.h"

#include <numeric>

namespace danwa::nn {

std::vector<float> Stored::floats() const {
  std::vector<float> all = values.floats();
  for (std::size_t row = 0; row < scales.size(); ++row) {
    for (float& value : std::span(all).subspan(row * columns, columns)) value *= scales[row];
  }
  return all;
}

Tensor Backend::gather(const Tensor& table, std::vector<int> rows) const {
  const Gather term{table, std::move(rows)};
  return gather_sum({&term, 1});
}

std::vector<int> indices(int first, int end) {
  std::vector<int> all(end - first);
  std::iota(all.begin(), all.end(), first);
  return all;
}

}  // namespace danwa::nn
