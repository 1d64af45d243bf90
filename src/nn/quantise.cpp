#include "nn/quantise.h"

#include <algorithm>
#include <cmath>

namespace danwa::nn {
namespace {

// Smaller matrices are output layers and features: they cost little, and their errors reach scores directly.
constexpr std::size_t least_quantised_product = 1 << 14;
constexpr std::size_t least_quantised_table = 1 << 18;

void round_row(std::span<const float> row, float scale, std::span<std::int8_t> out) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    out[i] = static_cast<std::int8_t>(std::clamp(std::nearbyint(row[i] / scale), -127.0F, 127.0F));
  }
}

float largest_magnitude(std::span<const float> row) {
  float largest = 1e-20F;
  for (const float value : row) largest = std::max(largest, std::abs(value));
  return largest;
}

/// The sums of each group's positive and of its negative values, side by side.
template <class Value>
std::vector<float> group_sums(std::span<Value> row) {
  std::vector<float> sums(4 * (row.size() / quantised_run + 1));
  for (int i = 0; i < static_cast<int>(row.size()); ++i) {
    sums[2 * quantised_group(i) + (row[i] < 0)] += std::abs(static_cast<float>(row[i]));
  }
  return sums;
}

float quantise_product_row(std::span<const float> row, std::span<std::int8_t> out) {
  // Rounding can carry a sum past the limit, so the scale grows until none is.
  for (float scale = largest_magnitude(group_sums(row)) / quantised_group_limit;; scale *= 1.005F) {
    round_row(row, scale, out);
    if (largest_magnitude(group_sums(out)) <= quantised_group_limit) return scale;
  }
}

float quantise_table_row(std::span<const float> row, std::span<std::int8_t> out) {
  const float scale = largest_magnitude(row) / 127;
  round_row(row, scale, out);
  return scale;
}

}  // namespace

void store_quantised(const Parameter& parameter, std::vector<float> values, Arrays& arrays) {
  const bool product = parameter.use == Use::product;
  const std::size_t columns = parameter.columns;
  if (parameter.use == Use::row ||
      values.size() < (product ? least_quantised_product : least_quantised_table)) {
    arrays[parameter.name] = Array::of(std::move(values), {parameter.rows, parameter.columns});
    return;
  }
  std::vector<std::int8_t> bytes(values.size());
  std::vector<float> scales(parameter.rows);
  for (std::size_t row = 0; row < scales.size(); ++row) {
    scales[row] = (product ? quantise_product_row : quantise_table_row)(
        std::span(values).subspan(row * columns, columns), std::span(bytes).subspan(row * columns, columns));
  }
  arrays[parameter.name] = Array::of(std::move(bytes), {parameter.rows, parameter.columns});
  arrays[parameter.name + ".scales"] = Array::of(std::move(scales), {1, parameter.rows});
}

}  // namespace danwa::nn
