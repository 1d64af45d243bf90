#include "nn/pairs.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "nn/buckets.h"

namespace danwa::nn {
namespace {

constexpr float offset_factor = 0.25F;

/// The rows that a side of some pairs uses, each once, and for each pair its place among them.
struct UsedRows {
  Tensor rows;
  std::vector<int> places;
};

UsedRows used_rows(const Backend& ops, const Tensor& x, const std::vector<int>& side) {
  const auto [least, most] = std::ranges::minmax(side);
  std::vector<int> place_of(most - least + 1, -1);
  std::vector<int> used;
  std::vector<int> places;
  places.reserve(side.size());
  for (const int row : side) {
    int& place = place_of[row - least];
    if (place < 0) {
      place = static_cast<int>(used.size());
      used.push_back(row);
    }
    places.push_back(place);
  }
  return {ops.gather(x, std::move(used)), std::move(places)};
}

}  // namespace

void Pairs::add_group(int row, int first, int end) {
  for (int other = first; other < end; ++other) add(row, other);
  end_group();
}

int best_of(std::span<const float> scores) {
  return static_cast<int>(std::ranges::max_element(scores) - scores.begin());
}

Biaffine::Biaffine(Weights& weights, const std::string& name, int inputs, int width)
    : backend_(&weights.backend()),
      left_(weights, name + ".left", inputs, width),
      right_(weights, name + ".right", inputs, width),
      form_(weights, name + ".form", width, width),
      offsets_(embedding(weights, name + ".offsets", offset_bucket_count, width, 0)) {}

Tensor Biaffine::operator()(const Tensor& x, const Pairs& pairs) const {
  const UsedRows left = used_rows(*backend_, x, pairs.left);
  const UsedRows right = used_rows(*backend_, x, pairs.right);
  std::vector<int> offsets(pairs.left.size());
  for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] = offset_bucket(pairs.right[i] - pairs.left[i]);
  const Tensor hidden = left_(left.rows);
  // Scaled as attention is, since Adam's first steps would else move a score by tens.
  const float scale = 2 / std::sqrt(static_cast<float>(hidden.columns));
  return backend_->dot_sum(
      std::array<Dot, 2>{{{form_(hidden), left.places, right_(right.rows), right.places, scale},
                          {hidden, left.places, offsets_, offsets, offset_factor}}});
}

PairScorer::PairScorer(Weights& weights, const std::string& name, const Shape& shape)
    : backend_(&weights.backend()),
      left_(weights, name + ".left", shape.inputs, shape.hidden),
      right_(weights, name + ".right", shape.inputs, shape.hidden),
      factor_(weights, name + ".factor", shape.inputs, shape.product),
      features_(embedding(weights, name + ".features", shape.features, shape.hidden)),
      hidden_(weights, name + ".hidden", shape.product, shape.hidden),
      output_(weights, name + ".output", shape.hidden, shape.outputs) {}

Tensor PairScorer::operator()(const Tensor& x, const Pairs& pairs, std::span<const std::vector<int>> features,
                              const Tensor& addend) const {
  const Backend& ops = *backend_;
  const UsedRows left = used_rows(ops, x, pairs.left);
  const UsedRows right = used_rows(ops, x, pairs.right);
  std::vector<Gather> terms = {{left_(left.rows), left.places}, {right_(right.rows), right.places}};
  for (const std::vector<int>& rows : features) terms.push_back({features_, rows});
  const Tensor product = ops.multiply(ops.gather(factor_(left.rows), left.places),
                                      ops.gather(factor_(right.rows), right.places));
  return output_(hidden_(product, ops.gather_sum(terms)), Activation::none, addend);
}

}  // namespace danwa::nn
