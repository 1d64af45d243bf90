#pragma once

#include <filesystem>

#include "base/threads.h"
#include "bundle/bundle.h"
#include "nn/torch/backend.h"
#include "nn/weights.h"

namespace danwa::train {

struct Rates {
  double encoder = 2e-4;
  double heads = 1.5e-3;
  double layer_decay = 1;  ///< Each encoder layer's rate, against that of the layer above it.
};

/// How far a run has come.
struct Position {
  int step = 0;
  double epoch_loss = 0;  ///< Summed over the steps of the epoch so far.
  double seconds = 0;
  double best_score = 0;  ///< These two serve early stopping.
  int best_epoch = 0;     ///< From 1.
};

/// The weights under training. They come from `start`, or are drawn if it lacks them. Word embeddings stay as
/// they are: a treebank would move too few of them. So does all that is named "frozen.*". Arrays named
/// "data.*" are no weights, and go from `start` into the result unchanged.
class Parameters : public nn::Weights {
 public:
  Parameters(nn::TorchBackend& backend, const Bundle& start, Rates rates, int seed)
      : backend_(backend), start_(start), rates_(rates), seed_(seed) {}

  const nn::Backend& backend() const override { return backend_; }
  nn::Tensor get(const nn::Parameter& parameter) override;

  std::span<const nn::Trained> trained() const { return trained_; }

  /// `start` with the present weights, averaged with a share of its own (Wortsman et al. 2022).
  Bundle bundle(bool quantised, double start_share = 0) const;
  /// Such a bundle as it is run: merged with its base, if it is an adapter.
  Bundle whole(Bundle bundle, bool quantised, Threads& threads) const;

  /// Forgets the weights so far. Later calls of get() take weights and optimiser state from this checkpoint.
  /// Throws InputError if another `run` wrote it.
  Position resume(const std::filesystem::path& checkpoint, const std::string& run);
  void save(const std::filesystem::path& checkpoint, const std::string& run, const Position& position) const;

 private:
  nn::Tensor own(const nn::Parameter& parameter);
  bool left_to_base(const std::string& name) const;
  double rate_of(const std::string& name) const;

  nn::TorchBackend& backend_;
  const Bundle& start_;
  Rates rates_;
  int seed_;
  Arrays resumed_;
  std::string resumed_place_;
  std::vector<std::pair<nn::Parameter, nn::Tensor>> all_;
  std::vector<std::string> trained_names_;
  std::vector<nn::Trained> trained_;
};

}  // namespace danwa::train
