#include <fmt/core.h>

#include "danwa/error.h"
#include "nn/encoder.h"

namespace danwa::nn {
namespace {

/// A checkpoint saved with a task's head has a prefix, and old ones call a norm's weights gamma and beta.
const Array& find_pretrained(const Arrays& checkpoint, const std::string& module, const std::string& part,
                             const std::string& place) {
  for (const char* prefix : {"", "bert.", "roberta."}) {
    for (const std::string& leaf : {part, std::string(part == "weight" ? "gamma" : "beta")}) {
      const auto found = checkpoint.find(fmt::format("{}{}.{}", prefix, module, leaf));
      if (found != checkpoint.end() && !found->second.bytes.empty()) return found->second;
    }
  }
  throw ModelError(fmt::format("{}: it has no {}.{}; choose a BERT or RoBERTa encoder", place, module, part));
}

}  // namespace

Arrays import_encoder(const Arrays& checkpoint, const EncoderConfig& config, const std::string& place) {
  const auto stacked = [&](const std::vector<std::string>& modules, const std::string& part) {
    std::vector<float> values;
    std::vector<std::int64_t> shape;
    for (const std::string& module : modules) {
      const Array& array = find_pretrained(checkpoint, module, part, place);
      const std::vector<float> more = array.floats();
      values.insert(values.end(), more.begin(), more.end());
      const auto size = static_cast<std::int64_t>(values.size());
      shape = array.shape.size() == 2 ? std::vector{size / array.shape[1], array.shape[1]}
                                      : std::vector{std::int64_t{1}, size};
    }
    return Array::of(std::move(values), std::move(shape));
  };
  Arrays arrays;
  const auto take = [&](const std::string& name, const std::vector<std::string>& modules) {
    for (const char* part : {"weight", "bias"}) arrays[name + "." + part] = stacked(modules, part);
  };

  arrays[words_name] = stacked({"embeddings.word_embeddings"}, "weight");
  std::vector<float> positions = stacked({"embeddings.position_embeddings"}, "weight").floats();
  const std::vector<float> types = stacked({"embeddings.token_type_embeddings"}, "weight").floats();
  const std::size_t width = config.shape.width;
  if (width == 0 || types.size() < width || config.first_position < 0 || config.shape.positions < 1 ||
      positions.size() != (config.first_position + config.shape.positions) * width) {
    throw ModelError(fmt::format("{}: its embeddings do not match config.json; check the model", place));
  }
  positions.erase(positions.begin(), positions.begin() + config.first_position * width);
  for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += types[i % width];
  arrays[positions_name] = Array::of(std::move(positions), {config.shape.positions, config.shape.width});
  std::vector<float> second_type(width);
  for (std::size_t i = 0; types.size() >= 2 * width && i < width; ++i)
    second_type[i] = types[width + i] - types[i];
  arrays[second_type_name] = Array::of(std::move(second_type), {1, config.shape.width});
  take("encoder.norm", {"embeddings.LayerNorm"});

  for (int layer = 0; layer < config.shape.layers; ++layer) {
    const std::string in = fmt::format("encoder.layer.{}.", layer);
    const std::string self = in + "attention.self.";
    take(in + "projections", {self + "query", self + "key", self + "value"});
    take(in + "attended", {in + "attention.output.dense"});
    take(in + "attention_norm", {in + "attention.output.LayerNorm"});
    take(in + "up", {in + "intermediate.dense"});
    take(in + "down", {in + "output.dense"});
    take(in + "norm", {in + "output.LayerNorm"});
  }
  return arrays;
}

}  // namespace danwa::nn
