#pragma once

#include "nn/pairs.h"
#include "tasks/rst/scorers/edu_text.h"
#include "tasks/rst/scorers/tree_model.h"

namespace danwa::rst {

/// The shift-reduce parser on an encoder that Maekawa et al. 2024 compare with (their equation 1), for
/// parsing and training alike.
class StackNetwork {
 public:
  static constexpr const char* architecture = "rst-shift-reduce";

  struct Sizes {
    int window = 256;
    int margin = 16;
    int hidden = 512;
  };
  static constexpr std::array<std::pair<const char*, int Sizes::*>, 3> size_fields = {
      {{"window", &Sizes::window}, {"margin", &Sizes::margin}, {"hidden", &Sizes::hidden}}};

  struct Settings {
    EncoderShape encoder;
    Sizes sizes;
    Labels labels;

    static Settings from(const Manifest& manifest, const std::string& place);
    void describe(Manifest& manifest) const;
    TreeModel::Traits traits() const { return {Search::shift_reduce, labels}; }
  };

  struct Reading {
    nn::Tensor first;  ///< The state of each EDU's first token.
    nn::Tensor last;
    Organisation organisation;
  };

  StackNetwork(Settings given, const SpecialTokens& special, nn::Weights& weights);

  /// `states` is what `encoder` gives for the text's tokens.
  Reading read(const EduText& text, const nn::Tensor& states) const;
  /// A column with the log odds of reducing in each state.
  nn::Tensor structure(const Reading& reading, std::span<const Split> states) const;
  LabelScores labels(const Reading& reading, std::span<const Split> states) const;

  const Settings settings;
  const nn::TextEncoder encoder;

 private:
  struct Classifier {
    nn::Hidden hidden;
    nn::Linear output;
  };

  Classifier classifier(nn::Weights& weights, const std::string& name, int outputs) const;
  nn::Tensor features(const Reading& reading, std::span<const Split> states) const;

  const nn::Backend& backend_;
  nn::Tensor organisation_;
  Classifier action_;
  Classifier nuclearity_;
  Classifier relation_;
};

}  // namespace danwa::rst
