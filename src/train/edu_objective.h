#pragma once

#include "train/rst_data.h"
#include "train/rst_evaluation.h"

namespace danwa::train {

/// What the objectives of parsers of given EDUs share.
template <class Network>
class EduObjective : public Objective {
 public:
  explicit EduObjective(Recipe& recipe) : place_(recipe.place()), data_(recipe) { data_.only_source(); }

  std::string prepare(Bundle& start) final {
    std::string summary = data_.read();
    settings_.labels = rst::Labels(data_.labels());
    adapt(start);
    settings_.describe(start.manifest);
    settings_ = Network::Settings::from(start.manifest, place_);
    start.manifest.treebanks = {{data_.only_source().treebank.name, data_.only_source().treebank.language}};
    tokenizer_ = tokenizer_of(start);
    return summary;
  }

  std::string fingerprint() const final { return data_.fingerprint(); }
  void build(nn::Weights& weights) final {
    network_ = std::make_unique<Network>(settings_, tokenizer_->special(), weights);
  }
  Evaluation evaluate(const Bundle& bundle, bool /*brief*/, Threads& threads) const final {
    return evaluate_on_edus(bundle, data_.only_source().dev, threads);
  }

 protected:
  /// Makes the settings and `start` fit each other, once the labels are known.
  virtual void adapt(Bundle& start) = 0;

  std::string place_;
  RstData data_;
  typename Network::Settings settings_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  std::unique_ptr<Network> network_;
};

}  // namespace danwa::train
