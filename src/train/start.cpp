#include "train/start.h"

#include <fmt/core.h>

#include "base/files.h"
#include "danwa/error.h"
#include "nn/encoder.h"

namespace danwa::train {

Start::Start(Recipe& recipe) : bundle_(recipe.text("start")) {
  if (!bundle_.empty()) {
    if (recipe.has("encoder.name")) recipe.fail("start", "and encoder.name exclude each other; keep one");
    return;
  }
  base_ = {recipe.required_text("encoder.name"), recipe.text("encoder.revision", "main"),
           recipe.text("encoder.sha256")};
  layers_ = recipe.whole("encoder.layers", 0, 1);
}

Bundle Start::load(const HubOptions& options) const {
  if (!bundle_.empty()) return read_bundle(find_bundle(bundle_));
  const HubModel model = pinned({base_.name, base_.revision}, options);
  const auto config_file = hub_file(model, "config.json", options);
  EncoderConfig config = read_encoder_config(read_file(config_file), config_file);
  if (layers_ > config.shape.layers) {
    throw InputError(
        fmt::format("{}: it has only {} layers; lower encoder.layers", base_.name, config.shape.layers));
  }
  if (layers_ > 0) config.shape.layers = layers_;
  HubOptions checked = options;
  checked.sha256 = base_.sha256;
  const auto weights = hub_file(model, "model.safetensors", checked);

  Bundle start{{},
               nn::import_encoder(read_safetensors(weights).arrays, config, weights),
               read_file(hub_file(model, "tokenizer.json", options)),
               base_.name};
  start.manifest.encoder = config.shape;
  start.manifest.base = {base_.name, model.revision,
                         base_.sha256.empty() ? sha256_of(weights) : base_.sha256};
  return start;
}

}  // namespace danwa::train
