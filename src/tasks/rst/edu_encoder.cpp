#include "tasks/rst/edu_encoder.h"

#include <array>

namespace danwa::rst {

EduEncoder::EduEncoder(const Settings& settings, nn::Weights& weights)
    : backend_(&weights.backend()),
      attention_(weights, "edus.attention", settings.encoder.width, 1),
      projection_(weights, "edus.projection", 4 * settings.encoder.width, settings.sizes.edu),
      features_(nn::embedding(weights, "edus.features", 2 * level_count + bucket_count, settings.sizes.edu)),
      norm_(weights, "edus.norm", settings.sizes.edu),
      context_(weights, "edus", settings.sizes.edu, settings.sizes.edu / 2) {}

Pieces EduEncoder::pool(const nn::Tensor& states, std::span<const int> bounds) const {
  const nn::Backend& ops = *backend_;
  const auto [first, last] = ends_of(bounds);
  const nn::Tensor weight = ops.apply(nn::Function::bounded_exp, attention_(states));
  return {ops.gather(states, first), ops.gather(states, last),
          ops.segment_sum(ops.multiply(states, weight), bounds), ops.segment_sum(weight, bounds),
          ops.segment_sum(states, bounds)};
}

nn::Tensor EduEncoder::combine(std::span<const Pieces> parts, std::span<const int> bounds,
                               std::span<const int> lengths) const {
  const nn::Backend& ops = *backend_;
  const auto joined = [&](nn::Tensor Pieces::*field) {
    std::vector<nn::Tensor> tensors;
    for (const Pieces& part : parts) tensors.push_back(part.*field);
    return ops.join_rows(tensors);
  };
  const auto total = [&](nn::Tensor Pieces::*field) { return ops.segment_sum(joined(field), bounds); };
  const auto divided = [&](const nn::Tensor& x, const nn::Tensor& divisor) {
    return ops.multiply(x, ops.apply(nn::Function::reciprocal, divisor));
  };
  const auto [first, last] = ends_of(bounds);
  return projection_(ops.join_columns(std::array{
      ops.gather(joined(&Pieces::first), first), ops.gather(joined(&Pieces::last), last),
      divided(total(&Pieces::weighted_sum), total(&Pieces::weight)),
      divided(total(&Pieces::sum), ops.constant(std::vector<float>(lengths.begin(), lengths.end()), 1))}));
}

nn::Tensor EduEncoder::in_context(const nn::Tensor& edus, std::span<const int> lengths,
                                  std::span<const Level> levels) const {
  const nn::Backend& ops = *backend_;
  const std::vector<int> all = nn::indices(0, edus.rows);
  std::array<nn::Gather, 4> terms = {{{edus, all}, {features_, {}}, {features_, {}}, {features_, {}}}};
  for (const int edu : all) {
    terms[1].rows.push_back(static_cast<int>(levels[edu]));
    terms[2].rows.push_back(level_count + static_cast<int>(levels[edu + 1]));
    terms[3].rows.push_back(2 * level_count + length_bucket(lengths[edu]));
  }
  const nn::Tensor x = norm_(ops.gather_sum(terms));
  const nn::Tensor context = context_(ops.dropout(x, head_dropout), std::array{0, x.rows});
  return ops.dropout(ops.add(x, context), head_dropout);
}

}  // namespace danwa::rst
