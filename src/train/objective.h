#pragma once

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <string>

#include "base/threads.h"
#include "bundle/bundle.h"
#include "bundle/hub.h"
#include "danwa/parser.h"
#include "nn/torch/backend.h"
#include "nn/weights.h"
#include "train/random.h"

namespace danwa::train {

struct Evaluation {
  std::string summary;  ///< One line, which names the metric's variant.
  std::map<std::string, double> scores;
  std::map<std::string, double> calibration = {};  ///< For the manifest, unless the evaluation is brief.
  double main = 0;  ///< What early stopping goes by: the last that was reported.

  /// Adds a percentage to the summary and to the scores.
  void report(std::string_view shown, const std::string& key, double score) {
    summary += fmt::format(" {} {:.1f}", shown, score);
    main = score;
    scores[key] = std::round(100 * score) / 100;
  }
};

/// What a run has at hand, for as long as it lasts.
struct Resources {
  Threads& threads;
  std::string device;
  HubOptions hub;
  std::filesystem::path work;

  /// For another model that annotates the data.
  ParserOptions options(const std::string& model, const std::string& language) const {
    return {.model = model,
            .progress = hub.progress,
            .budget = {std::shared_ptr<Threads>(), &threads},
            .language = language};
  }
};

enum class Base { encoder, llama, none };

/// A task's share of training: its data, network, loss and scores. The loop is the same for all.
class Objective {
 public:
  virtual ~Objective() = default;

  /// Loads any other model that it needs. It is called first.
  virtual void equip(const Resources& /*resources*/) {}
  /// The kind of pretrained model that it starts from.
  virtual Base base() const { return Base::encoder; }
  /// Reads the data and makes `start` describe the network to be trained. Returns a line about the data.
  virtual std::string prepare(Bundle& start) = 0;
  /// Changes whenever the training data does.
  virtual std::string fingerprint() const = 0;
  /// The steps of an epoch.
  virtual int examples() const = 0;
  /// The examples of an epoch, in any order; one may come twice.
  virtual std::vector<int> epoch(int /*number*/) const { return nn::indices(0, examples()); }

  virtual void build(nn::Weights& weights) = 0;
  /// The sum of the result's elements is the loss.
  virtual nn::Tensor loss(int example, const nn::TorchBackend& backend, Random& random) const = 0;

  /// Scores a model on the dev data as users would run it. `brief` asks for the main score alone.
  virtual Evaluation evaluate(const Bundle& bundle, bool brief, Threads& threads) const = 0;
};

}  // namespace danwa::train
