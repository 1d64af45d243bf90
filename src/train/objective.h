#pragma once

#include <map>
#include <string>

#include "base/threads.h"
#include "bundle/bundle.h"
#include "nn/torch/backend.h"
#include "nn/weights.h"
#include "train/random.h"

namespace danwa::train {

struct Evaluation {
  std::string summary;  ///< One line, which names the metric's variant.
  std::map<std::string, double> scores;
  std::map<std::string, double> calibration = {};  ///< For the manifest, unless the evaluation is brief.
};

/// A task's share of training: its data, network, loss and scores. The loop is the same for all.
class Objective {
 public:
  virtual ~Objective() = default;

  /// Reads the data and makes `start` describe the network to be trained. Returns a line about the data.
  virtual std::string prepare(Bundle& start) = 0;
  /// Changes whenever the training data does.
  virtual std::string fingerprint() const = 0;
  virtual int examples() const = 0;

  virtual void build(nn::Weights& weights) = 0;
  /// The sum of the result's elements is the loss.
  virtual nn::Tensor loss(int example, const nn::TorchBackend& backend, Random& random) const = 0;

  /// Scores a model on the dev data as users would run it. `brief` asks for the main score alone.
  virtual Evaluation evaluate(const Bundle& bundle, bool brief, Threads& threads) const = 0;
};

}  // namespace danwa::train
