#include "nn/llama.h"

#include <fmt/core.h>

#include "danwa/error.h"

namespace danwa::nn {
namespace {

int llama_size(const std::map<std::string, int>& sizes, const std::string& name) {
  if (!sizes.contains(name) || sizes.at(name) < 1)
    throw ModelError(fmt::format("the size \"{}\" is missing; choose a Llama model", name));
  return sizes.at(name);
}

}  // namespace

Llama::Llama(const EncoderShape& shape, const std::map<std::string, int>& sizes, Weights& weights)
    : backend_(&weights.backend()),
      heads_{shape.heads, shape.width / std::max(1, shape.heads), llama_size(sizes, key_heads_size)},
      rotary_base_(llama_size(sizes, rotary_base_size)),
      words_(embedding(weights, words_name, shape.vocabulary, shape.width)),
      norm_(weights, "encoder.norm", shape.width, shape.epsilon, false),
      output_(weights, "encoder.output", shape.width, shape.vocabulary, false) {
  if (heads_.count < 1 || heads_.width % 16 != 0 || heads_.count * heads_.width != shape.width ||
      heads_.count % heads_.keys != 0) {
    throw ModelError(
        fmt::format("a decoder of width {} with {} heads and {} of keys is not supported; choose one whose "
                    "heads are a multiple of 16 wide",
                    shape.width, heads_.count, heads_.keys));
  }
  for (int layer = 0; layer < shape.layers; ++layer) {
    const std::string name = fmt::format("encoder.layer.{}.", layer);
    layers_.push_back({{weights, name + "attention_norm", shape.width, shape.epsilon, false},
                       {weights, name + "queries", shape.width, shape.width, false},
                       {weights, name + "keys", shape.width, heads_.keys * heads_.width, false},
                       {weights, name + "values", shape.width, heads_.keys * heads_.width, false},
                       {weights, name + "attended", shape.width, shape.width, false},
                       {weights, name + "norm", shape.width, shape.epsilon, false},
                       {weights, name + "gate", shape.width, shape.inner, false},
                       {weights, name + "up", shape.width, shape.inner, false},
                       {weights, name + "down", shape.inner, shape.width, false}});
  }
}

Tensor Llama::operator()(const Sequences& tokens, Memory& memory) const {
  const Backend& ops = *backend_;
  const int half = heads_.width / 2;
  std::vector<float> angles(tokens.positions.size() * heads_.width);
  for (int i = 0; i < half; ++i) {
    const double rate = std::pow(rotary_base_, -static_cast<double>(i) / half);
    for (std::size_t row = 0; row < tokens.positions.size(); ++row) {
      angles[row * heads_.width + i] = static_cast<float>(std::cos(rate * tokens.positions[row]));
      angles[row * heads_.width + half + i] = static_cast<float>(std::sin(rate * tokens.positions[row]));
    }
  }
  const Tensor turns = ops.constant(angles, heads_.width);
  std::vector<Range> seen_by(memory.empty() ? 0 : memory[0].rows, {0, tokens.size()});
  seen_by.insert(seen_by.end(), tokens.seen_by.begin(), tokens.seen_by.end());
  memory.resize(layers_.size());
  Tensor x = ops.gather(words_, tokens.ids);
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const Layer& layer = layers_[i];
    Tensor normed = layer.attention_norm(x);
    const Tensor own = ops.join_columns(
        std::array{ops.rotate(layer.keys(normed), turns, heads_.keys), layer.values(normed)});
    memory[i] = memory[i] ? ops.join_rows(std::array{memory[i], own}) : own;
    x = layer.attended(
        ops.attention(ops.rotate(layer.queries(normed), turns, heads_.count), memory[i], heads_, seen_by),
        Activation::none, x);
    normed = layer.norm(x);
    x = layer.down(ops.multiply(layer.gate(normed, Activation::silu), layer.up(normed)), Activation::none, x);
  }
  return x;
}

Arrays import_llama(const Arrays& checkpoint, const EncoderShape& shape, const std::string& place) {
  Arrays arrays;
  const auto take = [&](const std::string& name, const std::string& module) {
    const auto found = checkpoint.find(module + ".weight");
    if (found == checkpoint.end())
      throw ModelError(fmt::format("{}: it has no {}.weight; choose a Llama model", place, module));
    Array& array = arrays[name] = found->second;
    if (array.shape.size() == 1) array.shape.insert(array.shape.begin(), 1);
  };
  take(words_name, "model.embed_tokens");
  take("encoder.norm.weight", "model.norm");
  take(llama_output_name, checkpoint.contains("lm_head.weight") ? "lm_head" : "model.embed_tokens");
  constexpr std::array<std::pair<const char*, const char*>, 9> parts = {
      {{"attention_norm", "input_layernorm"},
       {"queries", "self_attn.q_proj"},
       {"keys", "self_attn.k_proj"},
       {"values", "self_attn.v_proj"},
       {"attended", "self_attn.o_proj"},
       {"norm", "post_attention_layernorm"},
       {"gate", "mlp.gate_proj"},
       {"up", "mlp.up_proj"},
       {"down", "mlp.down_proj"}}};
  for (int layer = 0; layer < shape.layers; ++layer) {
    for (const auto& [ours, theirs] : parts) {
      take(fmt::format("encoder.layer.{}.{}.weight", layer, ours),
           fmt::format("model.layers.{}.{}", layer, theirs));
    }
  }
  return arrays;
}

}  // namespace danwa::nn
