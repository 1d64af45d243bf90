#include "tasks/rst/span_scorer.h"

#include <fmt/core.h>

namespace danwa::rst {
namespace {

// Rows of the feature table: each side's length in three units, the three boundaries' levels together, and
// which edges of the text the span touches.
constexpr int first_levels_row = 6 * bucket_count;
constexpr int first_edges_row = first_levels_row + level_count * level_count * level_count;
constexpr int feature_rows = first_edges_row + 4;

constexpr float side_factor = 0.5F;

template <class Value, class Of>
std::vector<Value> for_splits(std::span<const Split> splits, Of of) {
  std::vector<Value> values(splits.size());
  std::ranges::transform(splits, values.begin(), of);
  return values;
}

}  // namespace

SpanScorer::SpanScorer(const Sizes& sizes, const std::string& name, int outputs, nn::Weights& weights)
    : backend_(&weights.backend()),
      features_(nn::embedding(weights, name + ".features", feature_rows, sizes.hidden)),
      product_(weights, name + ".product", sizes.product, sizes.hidden),
      output_(weights, name + ".output", sizes.hidden, outputs) {
  for (int i = 0; i < 4; ++i) {
    ends_.emplace_back(weights, fmt::format("{}.ends.{}", name, i), sizes.edu, sizes.hidden);
    means_.emplace_back(weights, fmt::format("{}.means.{}", name, i), sizes.edu,
                        i < 2 ? sizes.hidden : sizes.product);
  }
}

SpanScorer::Tables SpanScorer::tables(const Units& units) const {
  Tables tables;
  tables.edus = units.bounds;
  std::vector<float> sizes;
  std::array<int, 3> starts = {};
  int edu = 0;
  for (const int bound : units.bounds) {
    if (bound > 0) sizes.push_back(static_cast<float>(bound - edu));
    for (; edu < bound; ++edu) {
      for (int level = 0; level < 3; ++level) starts[level] += units.levels[edu] >= static_cast<Level>(level);
    }
    tables.levels.push_back(units.levels[bound]);
    tables.starts.push_back(starts);
  }
  const nn::Tensor size = backend_->constant(sizes, 1);
  for (int i = 0; i < 4; ++i) {
    tables.ends[i] = ends_[i](i % 2 == 0 ? units.first : units.last);
    tables.sums[i] = backend_->prefix_sum(backend_->multiply(means_[i](units.mean), size));
  }
  return tables;
}

nn::Tensor SpanScorer::operator()(const Tables& tables, std::span<const Split> splits) const {
  const nn::Backend& ops = *backend_;
  const auto rows = [&](auto of) { return for_splits<int>(splits, of); };
  const auto level = [&](int boundary) { return static_cast<int>(tables.levels[boundary]); };
  const int units = static_cast<int>(tables.levels.size()) - 1;

  std::vector<nn::Gather> terms;
  std::array<nn::Tensor, 2> factors;
  for (int side = 0; side < 2; ++side) {
    const auto from = side == 0 ? &Split::start : &Split::cut;
    const auto to = side == 0 ? &Split::cut : &Split::end;
    const std::vector<int> starts = rows(from);
    const std::vector<int> ends = rows(to);
    const auto per_edu = for_splits<float>(splits, [&](const Split& split) {
      return 1 / static_cast<float>(tables.edus[split.*to] - tables.edus[split.*from]);
    });
    terms.push_back({tables.ends[2 * side], starts, side_factor});
    terms.push_back(
        {tables.ends[2 * side + 1], rows([&](const Split& s) { return s.*to - 1; }), side_factor});
    terms.push_back({tables.sums[side], ends, side_factor, per_edu});
    terms.push_back({tables.sums[side], starts, -side_factor, per_edu});
    factors[side] = ops.gather_sum(std::array<nn::Gather, 2>{
        {{tables.sums[2 + side], ends, 1, per_edu}, {tables.sums[2 + side], starts, -1, per_edu}}});
    for (int unit = 0; unit < 3; ++unit) {
      terms.push_back({features_, rows([&](const Split& split) {
                         const int inside = tables.starts[split.*to][unit] -
                                            tables.starts[split.*from][unit] - (level(split.*from) >= unit);
                         return (3 * side + unit) * bucket_count + length_bucket(inside);
                       })});
    }
  }
  terms.push_back({features_, rows([&](const Split& split) {
                     return first_levels_row +
                            (level(split.start) * level_count + level(split.cut)) * level_count +
                            level(split.end);
                   })});
  terms.push_back({features_, rows([&](const Split& split) {
                     return first_edges_row + 2 * (split.start == 0) + (split.end == units);
                   })});
  const nn::Tensor hidden =
      product_(ops.multiply(factors[0], factors[1]), nn::Activation::gelu, ops.gather_sum(terms));
  return output_(ops.dropout(hidden, head_dropout));
}

}  // namespace danwa::rst
