#include "train/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/files.h"
#include "danwa/error.h"
#include "nn/adapter.h"
#include "nn/encoder.h"
#include "nn/quantise.h"
#include "train/random.h"

namespace danwa::train {
namespace {

/// A checkpoint has these for each trained weight, under its name and the suffix.
constexpr std::array<std::pair<const char*, nn::Tensor nn::Trained::*>, 3> checkpoint_parts = {
    {{"", &nn::Trained::weight}, {".adam_mean", &nn::Trained::mean}, {".adam_square", &nn::Trained::square}}};

std::string checksum_of(const Arrays& arrays) {
  std::string sums;
  for (const auto& [name, array] : arrays) sums += checksum(array.bytes);
  return checksum(sums);
}

}  // namespace

bool Parameters::left_to_base(const std::string& name) const {
  return start_.manifest.adapter_rank > 0 && nn::stays_as_in_base(name);
}

double Parameters::rate_of(const std::string& name) const {
  constexpr std::string_view in_layer = "encoder.layer.";
  if (name.starts_with("frozen.")) return 0;
  if (!name.starts_with("encoder.")) return rates_.heads;
  if (name == nn::words_name || left_to_base(name)) return 0;
  if (start_.manifest.sizes.contains(key_heads_size) && name.ends_with("norm.weight"))
    return 0;  // As in QLoRA.
  const int layer = name.starts_with(in_layer) ? std::stoi(name.substr(in_layer.size())) : -1;
  return rates_.encoder * std::pow(rates_.layer_decay, start_.manifest.encoder.layers - 1 - layer);
}

nn::Tensor Parameters::get(const nn::Parameter& parameter) {
  const int rank = start_.manifest.adapter_rank;
  if (rank == 0 || parameter.use != nn::Use::product || !parameter.name.starts_with("encoder.") ||
      left_to_base(parameter.name))
    return own(parameter);
  const nn::Tensor down =
      own({parameter.name + ".down", nn::Use::factor, rank, parameter.columns, 0, parameter.deviation});
  const nn::Tensor up = own({parameter.name + ".up", nn::Use::factor, rank, parameter.rows});
  return backend_.adapted(nn::find_stored(start_.weights, parameter, start_.place), down, up,
                          nn::has_nf4_base(start_.manifest, parameter.name));
}

nn::Tensor Parameters::own(const nn::Parameter& parameter) {
  const auto stored = [&](const Arrays& arrays, const std::string& place, const char* suffix) {
    nn::Parameter part = parameter;
    part.name += suffix;
    return backend_.load(nn::find_stored(arrays, part, place), parameter.use);
  };
  nn::Trained state;
  state.rate = static_cast<float>(rate_of(parameter.name));
  if (state.rate > 0 && !resumed_.empty()) {
    for (const auto& [suffix, part] : checkpoint_parts)
      state.*part = stored(resumed_, resumed_place_, suffix);
  } else {
    std::vector<float> values(static_cast<std::size_t>(parameter.rows) * parameter.columns);
    if (state.rate > 0) {
      state.mean = backend_.constant(values, parameter.columns);
      state.square = backend_.constant(values, parameter.columns);
    }
    if (start_.weights.contains(parameter.name)) {
      state.weight = stored(start_.weights, start_.place, "");
    } else {
      Random random(seed_, Random::weights, static_cast<int>(all_.size()));
      for (float& value : values)
        value = static_cast<float>(parameter.mean + parameter.deviation * random.normal());
      state.weight = backend_.constant(values, parameter.columns);
    }
  }
  all_.emplace_back(parameter, state.weight);
  if (state.rate > 0) {
    backend_.track(state.weight);
    trained_.push_back(state);
    trained_names_.push_back(parameter.name);
  }
  return state.weight;
}

Bundle Parameters::bundle(bool quantised, double start_share) const {
  Bundle result{start_.manifest, {}, start_.tokenizer, start_.place};
  for (const auto& [parameter, weight] : all_) {
    if (left_to_base(parameter.name)) continue;
    std::vector<float> values = backend_.values(weight);
    if (start_share > 0 && start_.weights.contains(parameter.name)) {
      std::ranges::transform(
          values, nn::find_stored(start_.weights, parameter, start_.place).floats(), values.begin(),
          [&](float now, float before) { return std::lerp(now, before, static_cast<float>(start_share)); });
    }
    nn::store(parameter, std::move(values), quantised, result.weights);
  }
  for (const auto& [name, array] : start_.weights) {
    if (name.starts_with("data.")) result.weights[name] = array;
  }
  return result;
}

Bundle Parameters::whole(Bundle bundle, bool quantised, Threads& threads) const {
  if (bundle.manifest.adapter_rank == 0) return bundle;
  bundle.weights.insert(start_.weights.begin(), start_.weights.end());
  return nn::merged(std::move(bundle), quantised, threads);
}

Position Parameters::resume(const std::filesystem::path& checkpoint, const std::string& run) {
  Safetensors content = read_safetensors(checkpoint);
  resumed_place_ = checkpoint;
  const auto refuse = [&](std::string_view fault) {
    return InputError(fmt::format("{}: {}; delete it to start anew, or choose another --work folder",
                                  resumed_place_, fault));
  };
  if (content.metadata["run"] != run) throw refuse("this checkpoint is of another recipe, encoder or corpus");
  if (content.metadata["checksum"] != checksum_of(content.arrays)) throw refuse("this checkpoint is damaged");
  resumed_ = std::move(content.arrays);
  all_.clear();
  trained_.clear();
  trained_names_.clear();
  return {std::stoi(content.metadata["step"]), std::stod(content.metadata["epoch_loss"]),
          std::stod(content.metadata["seconds"]), std::stod(content.metadata["best_score"]),
          std::stoi(content.metadata["best_epoch"])};
}

void Parameters::save(const std::filesystem::path& checkpoint, const std::string& run,
                      const Position& position) const {
  Safetensors content;
  for (std::size_t i = 0; i < trained_.size(); ++i) {
    for (const auto& [suffix, part] : checkpoint_parts) {
      const nn::Tensor& tensor = trained_[i].*part;
      content.arrays[trained_names_[i] + suffix] =
          Array::of(backend_.values(tensor), {tensor.rows, tensor.columns});
    }
  }
  content.metadata = {{"run", run},
                      {"checksum", checksum_of(content.arrays)},
                      {"step", std::to_string(position.step)},
                      {"epoch_loss", fmt::format("{}", position.epoch_loss)},
                      {"seconds", fmt::format("{}", position.seconds)},
                      {"best_score", fmt::format("{}", position.best_score)},
                      {"best_epoch", std::to_string(position.best_epoch)}};
  write_file(checkpoint, write_safetensors(content));
}

}  // namespace danwa::train
