#include "nn/encoder.h"

#include <fmt/core.h>

#include "danwa/error.h"

namespace danwa::nn {

Encoder::Encoder(const EncoderShape& shape, Weights& weights)
    : backend_(&weights.backend()),
      heads_(shape.heads),
      words_(embedding(weights, words_name, shape.vocabulary, shape.width)),
      positions_(embedding(weights, positions_name, shape.positions, shape.width)),
      norm_(weights, "encoder.norm", shape.width, shape.epsilon) {
  if (heads_ < 1 || heads_ > shape.width || shape.width % (16 * heads_) != 0) {
    throw ModelError(
        fmt::format("an encoder of width {} with {} heads is not supported; choose one whose heads "
                    "are a multiple of 16 wide",
                    shape.width, heads_));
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

Tensor Encoder::operator()(std::vector<int> ids, int length, std::vector<Gather> additions,
                           const std::function<void(const Tensor&)>& observe) const {
  std::vector<int> places(ids.size());
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = static_cast<int>(i % length);
  additions.push_back({words_, std::move(ids)});
  additions.push_back({positions_, std::move(places)});
  Tensor x = norm_(backend_->gather_sum(additions));
  for (const Layer& layer : layers_) {
    if (observe) observe(x);
    const Tensor attended = backend_->attention(layer.projections(x), length, heads_);
    x = layer.attention_norm(layer.attended(attended, Activation::none, x));
    if (observe) observe(x);
    x = layer.norm(layer.down(layer.up(x, Activation::gelu), Activation::none, x));
  }
  return x;
}

}  // namespace danwa::nn
