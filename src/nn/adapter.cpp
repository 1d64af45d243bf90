#include "nn/adapter.h"

#include <fmt/core.h>

#include "base/environment.h"
#include "base/files.h"
#include "danwa/error.h"
#include "nn/llama.h"
#include "nn/nf4.h"
#include "nn/quantise.h"

namespace danwa::nn {
namespace {

namespace fs = std::filesystem;

std::vector<float> adapted_values(const Bundle& adapter, const Parameter& product) {
  const int rank = adapter.manifest.adapter_rank;
  const auto factor = [&](const char* suffix, int columns) {
    return find_stored(adapter.weights, {product.name + suffix, Use::factor, rank, columns}, adapter.place)
        .floats();
  };
  std::vector<float> values = find_stored(adapter.weights, product, adapter.place).floats();
  if (has_nf4_base(adapter.manifest, product.name)) values = Nf4(values).floats();
  const std::vector<float> down = factor(".down", product.columns);
  const std::vector<float> up = factor(".up", product.rows);
  const std::size_t columns = product.columns;
  for (int row = 0; row < product.rows; ++row) {
    for (int k = 0; k < rank; ++k) {
      const float share = adapter_scale * up[k * product.rows + row];
      for (std::size_t c = 0; c < columns; ++c) values[row * columns + c] += share * down[k * columns + c];
    }
  }
  return values;
}

fs::path cache_folder() {
  for (const auto& [variable, below] : {std::pair("DANWA_CACHE", ""), std::pair("XDG_CACHE_HOME", "danwa"),
                                        std::pair("HOME", ".cache/danwa")}) {
    if (const std::string value = environment(variable); !value.empty()) return fs::path(value) / below;
  }
  throw ModelError("there is no folder to keep models in; set DANWA_CACHE");
}

struct Checkpoint {
  Arrays arrays;
  std::string sha256;  // Of each file, with commas between.
  std::string place;
};

Checkpoint read_shards(const HubModel& model, const fs::path& index, const std::string& sha256,
                       const HubOptions& options) {
  Checkpoint checkpoint{{}, {}, index};
  for (const std::string& name : read_shard_names(read_file(index), index)) {
    const fs::path file = hub_file(model, name, options);
    checkpoint.arrays.merge(read_safetensors(file).arrays);
    (checkpoint.sha256 += checkpoint.sha256.empty() ? "" : ",") += sha256_of(file);
  }
  if (!sha256.empty() && checkpoint.sha256 != sha256) {
    throw ModelError(fmt::format(
        "{}: its shards do not have the hashes that were asked for; check the revision", index.string()));
  }
  return checkpoint;
}

Checkpoint read_checkpoint(const HubModel& model, const std::string& sha256, const HubOptions& options) {
  constexpr const char* index_name = "model.safetensors.index.json";
  if (sha256.find(',') != sha256.npos)
    return read_shards(model, hub_file(model, index_name, options), sha256, options);
  HubOptions checked = options;
  checked.sha256 = sha256;
  fs::path file;
  try {
    file = hub_file(model, "model.safetensors", checked);
  } catch (const ModelError& missing) {
    if (!sha256.empty()) throw;
    try {
      file = hub_file(model, index_name, options);
    } catch (const ModelError&) {
      throw ModelError(missing.what());
    }
    return read_shards(model, file, sha256, options);
  }
  return {read_safetensors(file).arrays, sha256.empty() ? sha256_of(file) : sha256, file};
}

}  // namespace

bool stays_as_in_base(const std::string& name) {
  return name == words_name || name == positions_name || name == llama_output_name;
}

Bundle load_base(const BaseEncoder& base, int layers, const HubOptions& options) {
  // A copy in $DANWA_ENCODERS stands in for the hub's; the hash tells whether it is the same.
  const std::string local = environment("DANWA_ENCODERS");
  const fs::path copy = local.empty() ? fs::path() : local / fs::path(base.name).filename();
  const HubModel model = pinned({fs::is_directory(copy) ? copy.string() : base.name, base.revision}, options);
  const auto config_file = hub_file(model, "config.json", options);
  EncoderConfig config = read_encoder_config(read_file(config_file), config_file);
  if (layers > config.shape.layers) {
    throw ModelError(fmt::format("{}: it has only {} layers; ask for fewer", base.name, config.shape.layers));
  }
  if (layers > 0) config.shape.layers = layers;
  const Checkpoint weights = read_checkpoint(model, base.sha256, options);

  Bundle bundle{{},
                config.sizes.empty() ? import_encoder(weights.arrays, config, weights.place)
                                     : import_llama(weights.arrays, config.shape, weights.place),
                read_file(hub_file(model, "tokenizer.json", options)),
                base.name};
  bundle.manifest.encoder = config.shape;
  bundle.manifest.sizes = config.sizes;
  bundle.manifest.base = {fs::is_directory(base.name) ? fs::absolute(base.name).string() : base.name,
                          model.revision.empty() ? base.revision : model.revision, weights.sha256};
  return bundle;
}

Bundle with_base(Bundle adapter, const HubOptions& options) {
  Bundle base = load_base(adapter.manifest.base, adapter.manifest.encoder.layers, options);
  if (checksum(base.tokenizer) != adapter.manifest.checksums[tokenizer_file]) {
    throw ModelError(fmt::format("{}: its {} is not the one that {} was trained with; fetch revision {}",
                                 base.place, tokenizer_file, adapter.place, adapter.manifest.base.revision));
  }
  adapter.weights.merge(base.weights);
  adapter.tokenizer = std::move(base.tokenizer);
  return adapter;
}

Bundle merged(Bundle adapter, bool quantised, Threads& threads) {
  const auto adapted = [&](const std::string& name) { return adapter.weights.contains(name + ".down"); };
  std::vector<Parameter> from_base;
  for (const auto& [name, array] : adapter.weights) {
    if ((adapted(name) || stays_as_in_base(name)) && array.shape.size() == 2) {
      from_base.push_back({name, name == words_name || name == positions_name ? Use::table : Use::product,
                           static_cast<int>(array.shape[0]), static_cast<int>(array.shape[1])});
    }
  }
  std::vector<Arrays> parts(from_base.size());
  threads.for_each(parts.size(), [&](std::size_t i) {
    const Parameter& parameter = from_base[i];
    store(parameter,
          adapted(parameter.name) ? adapted_values(adapter, parameter)
                                  : adapter.weights.at(parameter.name).floats(),
          quantised, parts[i]);
  });
  for (std::size_t i = 0; i < parts.size(); ++i) {
    std::erase_if(adapter.weights,
                  [&](const auto& entry) { return entry.first.starts_with(from_base[i].name); });
    adapter.weights.merge(parts[i]);
  }
  adapter.manifest.adapter_rank = 0;
  return adapter;
}

Bundle read_whole_bundle(const fs::path& folder, const HubOptions& options, Threads& threads) {
  Bundle bundle = read_bundle(folder);
  if (bundle.manifest.adapter_rank == 0) return bundle;
  const fs::path cached = cache_folder() / "merged" / checksum(write_manifest(bundle.manifest));
  try {
    return read_bundle(cached);
  } catch (const ModelError&) {
    // Missing, cut off or damaged: it is made again.
    bundle = merged(with_base(std::move(bundle), options), true, threads);
  }
  try {
    write_bundle(bundle, cached);
  } catch (const FileError& error) {
    throw FileError(fmt::format("{}, or name another cache folder in DANWA_CACHE", error.what()));
  }
  return bundle;
}

}  // namespace danwa::nn
