#pragma once

#include "nn/layers.h"
#include "tasks/relations/word_graph.h"

namespace danwa::relations {

/// The classifier of Kishimoto, Murawaki and Kurohashi 2018, for use and training alike.
class Mage {
 public:
  static constexpr const char* architecture = "mage-gru";

  /// `none` is the feed-forward baseline of Rutherford et al. 2017.
  enum class Recurrence { forward, both, none };
  static inline const std::vector<std::string> recurrence_names = {"forward", "both", "none"};

  struct Sizes {
    int hidden = 600;  ///< The state's share for the sequence of words.
    int part = 10;     ///< Its share for each label of an edge.
    int vector = 16;   ///< The static vectors' width.
  };
  static constexpr std::array<std::pair<const char*, int Sizes::*>, 3> size_fields = {
      {{"hidden", &Sizes::hidden}, {"part", &Sizes::part}, {"vector", &Sizes::vector}}};

  struct Settings {
    Sizes sizes;
    Recurrence recurrence = Recurrence::forward;
    int neighbours = 0;
    std::vector<std::string> senses = {};
    std::vector<std::string> labels = {};
    std::vector<std::string> words = {};

    static Settings from(const Manifest& manifest, const std::string& place);
    void describe(Manifest& manifest) const;
    WordGraphs::Options graph_options() const { return {words, sizes.vector, labels, neighbours}; }
    bool has_coreference() const;
  };

  Mage(Settings given, nn::Weights& weights);

  /// A row of the senses' scores for each graph.
  nn::Tensor operator()(std::span<const WordGraph* const> graphs) const;

  const Settings settings;

 private:
  struct Direction {
    nn::Linear input;
    nn::Tensor recurrent;
  };

  const nn::Backend& backend_;
  nn::Tensor vectors_;
  nn::Tensor markers_;
  std::vector<Direction> directions_;
  std::optional<nn::Linear> hidden_;
  std::optional<nn::Linear> output_;
};

}  // namespace danwa::relations
