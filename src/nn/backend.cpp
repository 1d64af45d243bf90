#include "nn/backend.h"

#include <algorithm>
#include <array>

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

Tensor Backend::add(const Tensor& x, const Tensor& y, float factor) const {
  const std::vector<int> all = indices(0, x.rows);
  return gather_sum(std::array<Gather, 2>{{{x, all}, {y, all, factor}}});
}

Tensor Backend::segment_mean(const Tensor& x, std::span<const int> bounds) const {
  std::vector<float> shares(bounds.size() - 1);
  for (std::size_t r = 0; r < shares.size(); ++r) shares[r] = 1.0F / std::max(1, bounds[r + 1] - bounds[r]);
  return multiply(segment_sum(x, bounds), constant(shares, 1));
}

Tensor Backend::segment_softmax(const Tensor& x, std::span<const int> bounds) const {
  const Tensor powers = apply(Function::bounded_exp, x);
  return multiply(powers, apply(Function::reciprocal, gather(segment_sum(powers, bounds), owners(bounds))));
}

}  // namespace danwa::nn
