#include "nn/quantise.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace danwa::nn {
namespace {

// Smaller matrices are output layers and features: they cost little, and their errors reach scores directly.
constexpr std::size_t least_quantised_product = 1 << 14;
constexpr std::size_t least_quantised_table = 1 << 18;

/// `row` over `scale`, to the nearest whole number within a byte.
void round_row(std::span<const float> row, float scale, std::span<float> out) {
  constexpr float shift = 0x1.8p23F;  // Adding it rounds off the fraction.
  for (std::size_t i = 0; i < row.size(); ++i) {
    out[i] = (std::min(127.0F, std::max(-127.0F, row[i] / scale)) + shift) - shift;
  }
}

/// The largest sum of one group's positive or negative values. `row` is whole runs.
float largest_group_sum(std::span<const float> row) {
  float largest = 0;
  for (std::size_t run = 0; run < row.size(); run += quantised_run) {
    std::array<float, 4> sums = {};
    std::array<float, 4> sizes = {};
    for (int i = 0; i < quantised_run; ++i) {
      sums[i % 4] += row[run + i];
      sizes[i % 4] += std::abs(row[run + i]);
    }
    for (int i = 0; i < 4; i += 2) {
      largest = std::max(largest, (sizes[i] + sizes[i + 1] + std::abs(sums[i] + sums[i + 1])) / 2);
    }
  }
  return largest;
}

}  // namespace

Stored quantise(std::span<const float> values, int columns, Use use) {
  constexpr float least_scale = 1e-20F;
  std::vector<std::int8_t> bytes(values.size());
  std::vector<float> scales;
  std::vector<float> row((columns + quantised_run - 1) / quantised_run * quantised_run);
  std::vector<float> rounded(row.size());
  for (std::size_t at = 0; at < values.size(); at += columns) {
    std::ranges::copy(values.subspan(at, columns), row.begin());
    float scale = use == Use::product
                      ? largest_group_sum(row) / quantised_group_limit
                      : std::abs(std::ranges::max(row, {}, [](float x) { return std::abs(x); })) / 127;
    scale = std::max(least_scale, scale);
    round_row(row, scale, rounded);
    // Rounding can carry a sum past the limit, so the scale grows until none is.
    while (use == Use::product && largest_group_sum(rounded) > quantised_group_limit) {
      round_row(row, scale *= 1.005F, rounded);
    }
    std::copy_n(rounded.begin(), columns, &bytes[at]);
    scales.push_back(scale);
  }
  const int rows = static_cast<int>(scales.size());
  return {rows, columns, Array::of(std::move(bytes), {rows, columns}), std::move(scales)};
}

void store(const Parameter& parameter, std::vector<float> values, bool quantised, Arrays& arrays) {
  const std::size_t least = parameter.use == Use::table ? least_quantised_table : least_quantised_product;
  if (quantised && parameter.use != Use::row && (parameter.use == Use::factor || values.size() >= least)) {
    Stored stored = quantise(values, parameter.columns, parameter.use);
    arrays[parameter.name] = stored.values;
    arrays[parameter.name + ".scales"] = Array::of(std::move(stored.scales), {1, parameter.rows});
  } else {
    arrays[parameter.name] = Array::of(std::move(values), {parameter.rows, parameter.columns});
  }
}

}  // namespace danwa::nn
