#include "bundle/manifest.h"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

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
      throw ModelError(
          fmt::format("{}: {} \"{}\" is not supported; choose a BERT, RoBERTa, XLM-R or Llama 2 model", name,
                      key, value));
    };
    const std::string type = config.at("model_type");
    const bool llama = type == "llama";
    const std::string activation = config.value("hidden_act", llama ? "silu" : "gelu");
    const std::string positions = config.value("position_embedding_type", "absolute");
    require("model_type", type, llama || type == "bert" || type == "roberta" || type == "xlm-roberta");
    require("hidden_act", activation, activation == (llama ? "silu" : "gelu"));
    require("position_embedding_type", positions, positions == "absolute");
    require("is_decoder", "true", llama || !config.value("is_decoder", false));
    // RoBERTa counts positions from the one after its padding id.
    const int first = llama || type == "bert" ? 0 : config.value("pad_token_id", 1) + 1;
    EncoderConfig found{{config.at("num_hidden_layers"), config.at("hidden_size"),
                         config.at("num_attention_heads"), config.at("intermediate_size"),
                         config.at("vocab_size"), config.at("max_position_embeddings").get<int>() - first,
                         llama ? config.value("rms_norm_eps", 1e-6) : config.value("layer_norm_eps", 1e-12)},
                        first};
    if (!llama) return found;
    // From version 5 on, transformers writes the first of these.
    const nlohmann::json rotary =
        config.value("rope_parameters", config.value("rope_scaling", nlohmann::json()));
    const std::string scaling =
        rotary.is_null() ? "default" : rotary.value("rope_type", rotary.value("type", "default"));
    require("rope_type", scaling, scaling == "default");
    for (const char* key : {"attention_bias", "mlp_bias"}) require(key, "true", !config.value(key, false));
    found.sizes = {
        {key_heads_size, config.value("num_key_value_heads", found.shape.heads)},
        {rotary_base_size, (rotary.contains("rope_theta") ? rotary : config).value("rope_theta", 10000)}};
    return found;
  } catch (const nlohmann::json::exception& error) {
    throw ModelError(fmt::format("{}: not an encoder's config ({}); check the model", name, error.what()));
  }
}

std::vector<std::string> read_shard_names(std::string_view json, const std::string& name) {
  try {
    const auto index = nlohmann::json::parse(json);
    std::set<std::string> files;
    for (const auto& file : index.at("weight_map"))
      files.insert(std::filesystem::path(file.get<std::string>()).filename());
    return {files.begin(), files.end()};
  } catch (const nlohmann::json::exception& error) {
    throw ModelError(fmt::format("{}: not an index of shards ({}); check the model", name, error.what()));
  }
}

}  // namespace danwa
