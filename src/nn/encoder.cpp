#include "nn/encoder.h"

#include <fmt/core.h>

#include "danwa/error.h"

namespace danwa::nn {

Sequences Sequences::of(std::span<const int> ids, int length) {
  Sequences all;
  for (std::size_t at = 0; at < ids.size(); at += length) all.add(ids.subspan(at, length));
  return all;
}

Range Sequences::add(std::span<const int> more, int first_position) {
  const Range rows{size(), size() + static_cast<int>(more.size())};
  ids.insert(ids.end(), more.begin(), more.end());
  for (int i = 0; i < rows.size(); ++i) positions.push_back(first_position + i);
  seen_by.resize(rows.end, rows);
  return rows;
}

Range Sequences::add_causal(std::span<const int> more, int first_position) {
  const Range rows = add(more, first_position);
  for (int row = rows.start; row < rows.end; ++row) seen_by[row].start = row;
  return rows;
}

void Sequences::show_to_later(Range tokens) {
  for (int row = tokens.start; row < tokens.end; ++row) seen_by[row].end = size();
}

Encoder::Encoder(const EncoderShape& shape, Weights& weights)
    : backend_(&weights.backend()),
      heads_{shape.heads, shape.width / std::max(1, shape.heads)},
      words_(embedding(weights, words_name, shape.vocabulary, shape.width)),
      positions_(embedding(weights, positions_name, shape.positions, shape.width)),
      norm_(weights, "encoder.norm", shape.width, shape.epsilon) {
  if (shape.heads < 1 || shape.heads > shape.width || shape.width % (16 * shape.heads) != 0) {
    throw ModelError(
        fmt::format("an encoder of width {} with {} heads is not supported; choose one whose heads "
                    "are a multiple of 16 wide",
                    shape.width, shape.heads));
  }
  for (int layer = 0; layer < shape.layers; ++layer) {
    const std::string name = fmt::format("encoder.layer.{}.", layer);
    layers_.push_back({{weights, name + "projections", shape.width, 3 * shape.width},
                       {weights, name + "attended", shape.width, shape.width},
                       {weights, name + "attention_norm", shape.width, shape.epsilon},
                       {weights, name + "up", shape.width, shape.inner},
                       {weights, name + "down", shape.inner, shape.width},
                       {weights, name + "norm", shape.width, shape.epsilon}});
  }
}

Tensor Encoder::operator()(const Sequences& tokens, std::vector<Gather> additions,
                           const std::function<void(const Tensor&)>& observe) const {
  additions.push_back({words_, tokens.ids});
  additions.push_back({positions_, tokens.positions});
  Tensor x = norm_(backend_->gather_sum(additions));
  for (const Layer& layer : layers_) {
    if (observe) observe(x);
    const Tensor projections = layer.projections(x);
    const Tensor attended = backend_->attention(projections, projections, heads_, tokens.seen_by);
    x = layer.attention_norm(layer.attended(attended, Activation::none, x));
    if (observe) observe(x);
    x = layer.norm(layer.down(layer.up(x, Activation::gelu), Activation::none, x));
  }
  return x;
}

}  // namespace danwa::nn
