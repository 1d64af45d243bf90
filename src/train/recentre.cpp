#include "train/recentre.h"

#include <fmt/core.h>

#include "nn/cpu/backend.h"
#include "nn/encoder.h"

namespace danwa::train {
namespace {

// The large features hardly depend on the text, so any will do.
constexpr std::string_view recentring_sample =
    "When the river rose in April, the town moved its market up the hill. Nobody had planned for that, so "
    "traders sold bread, fish and boots from the school yard. \"It works,\" one of them said, \"but I miss "
    "the "
    "square.\" If the new wall holds, they will return by 2030; otherwise the move is for good.";

}  // namespace

void recentre(Bundle& encoder) {
  const EncoderShape& shape = encoder.manifest.encoder;
  const auto tokenizer = tokenizer_of(encoder);
  std::vector<Subword> pieces;
  tokenizer->encode(recentring_sample, pieces);
  std::vector<int> ids = {tokenizer->special().begin};
  for (const Subword& piece : pieces) ids.push_back(piece.id);
  ids.resize(std::min<int>(static_cast<int>(ids.size()), shape.positions - 1));
  ids.push_back(tokenizer->special().end);
  const int length = static_cast<int>(ids.size());

  const auto ops = nn::make_cpu_backend();
  nn::StoredWeights weights(*ops, encoder.weights, encoder.place);
  std::vector<nn::Tensor> means;
  const nn::Tensor share = ops->constant(std::vector{1.0F / (length - 2)}, 1);
  nn::Encoder(shape, weights)(nn::Sequences::of(ids, length), {}, [&](const nn::Tensor& normed) {
    means.push_back(ops->multiply(ops->segment_sum(normed, std::vector{1, length - 1}), share));
  });

  const auto bias_of = [&](const std::string& layer, int size) {
    return weights.get({layer + ".bias", nn::Use::row, 1, size});
  };
  const auto set_bias = [&](const std::string& layer, const nn::Tensor& bias) {
    encoder.weights[layer + ".bias"] = Array::of(ops->values(bias), {1, bias.columns});
  };
  const auto shift = [&](const std::string& layer, const nn::Tensor& mean, float sign) {
    set_bias(layer,
             ops->gather_sum(std::vector<nn::Gather>{{bias_of(layer, shape.width), {0}}, {mean, {0}, sign}}));
  };
  std::string norm = "encoder.norm";
  for (int half = 0; half < 2 * shape.layers; ++half) {
    const std::string in = fmt::format("encoder.layer.{}.", half / 2);
    const bool attention = half % 2 == 0;
    const std::string reader = in + (attention ? "projections" : "up");
    shift(norm, means[half], -1);
    shift(in + (attention ? "attended" : "down"), means[half], 1);  // It adds the residual.
    set_bias(reader, nn::Linear(weights, reader, shape.width,
                                attention ? 3 * shape.width : shape.inner)(means[half]));
    norm = in + (attention ? "attention_norm" : "norm");
  }
}

}  // namespace danwa::train
