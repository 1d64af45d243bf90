#include "bundle/manifest.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "danwa/error.h"

namespace danwa {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EncoderShape, layers, width, heads, inner, vocabulary, positions, epsilon)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BaseEncoder, name, revision, sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Treebank, name, language, labels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, format, name, architecture, architecture_version, encoder, sizes,
                                   labels, treebanks, calibration, corpus, licence, scores, base,
                                   adapter_rank, checksums)

Manifest read_manifest(std::string_view json, const std::string& name) {
  try {
    const auto fields = nlohmann::json::parse(json);
    if (const int format = fields.at("format"); format != bundle_format) {
      throw ModelError(fmt::format("{}: a bundle of format {}, but this danwa reads format {}; upgrade danwa",
                                   name, format, bundle_format));
    }
    return fields.get<Manifest>();
  } catch (const nlohmann::json::exception& error) {
    throw ModelError(
        fmt::format("{}: damaged manifest ({}); fetch or train the model again", name, error.what()));
  }
}

std::string write_manifest(const Manifest& manifest) { return nlohmann::json(manifest).dump(2) + "\n"; }

EncoderConfig read_encoder_config(std::string_view json, const std::string& name) {
  try {
    const auto config = nlohmann::json::parse(json);
    const auto require = [&](const char* key, const std::string& value, bool supported) {
      if (supported) return;
      throw ModelError(fmt::format("{}: {} \"{}\" is not supported; choose a BERT, RoBERTa or XLM-R encoder",
                                   name, key, value));
    };
    const std::string type = config.at("model_type");
    const std::string activation = config.value("hidden_act", "gelu");
    const std::string positions = config.value("position_embedding_type", "absolute");
    require("model_type", type, type == "bert" || type == "roberta" || type == "xlm-roberta");
    require("hidden_act", activation, activation == "gelu");
    require("position_embedding_type", positions, positions == "absolute");
    // RoBERTa counts positions from the one after its padding id.
    const int first = type == "bert" ? 0 : config.value("pad_token_id", 1) + 1;
    return {{config.at("num_hidden_layers"), config.at("hidden_size"), config.at("num_attention_heads"),
             config.at("intermediate_size"), config.at("vocab_size"),
             config.at("max_position_embeddings").get<int>() - first, config.value("layer_norm_eps", 1e-12)},
            first};
  } catch (const nlohmann::json::exception& error) {
    throw ModelError(fmt::format("{}: not an encoder's config ({}); check the model", name, error.what()));
  }
}

}  // namespace danwa
