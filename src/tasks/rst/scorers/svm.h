#pragma once

#include "nn/weights.h"
#include "tasks/rst/scorers/tree_model.h"

namespace danwa::rst {

/// The two-stage shift-reduce parser of Wang, Li and Wang 2017: linear classifiers on SvmFeatures.
class Svm final : public TreeModel {
 public:
  static constexpr const char* architecture = "rst-svm";
  /// The classes of the first stage are the nuclearities that a reduce gives, and then this.
  static constexpr int shift = nuclearity_count;
  static constexpr int relation_classifiers = 3;

  struct Settings {
    int bits = 18;
    Labels labels;

    static Settings from(const Manifest& manifest, const std::string& place);
    void describe(Manifest& manifest) const;

    /// A row for each feature, and a column for each class.
    nn::Parameter actions() const;
    nn::Parameter relations(int classifier) const;
  };

  Svm(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend);

  TreeScorer read(const Document& document, Threads& threads) const override;

 private:
  std::vector<float> scores(const nn::Tensor& table, std::vector<int> features) const;

  std::shared_ptr<const nn::Backend> backend_;
  Settings settings_;
  nn::Tensor actions_;
  std::vector<nn::Tensor> relations_;
};

}  // namespace danwa::rst
