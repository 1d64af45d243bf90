#pragma once

#include "nn/pairs.h"
#include "tasks/relations/text.h"

namespace danwa::relations {

/// What a word is to the connectives. A resumed one goes on after a gap, as "if ... then" does.
enum Tag { outside, begins, continues, resumes, tag_count };

/// The first and last units of Arg1, then those of Arg2.
inline constexpr int pointer_count = 4;
/// The arguments of a connective lie within this many units of its own.
inline constexpr int argument_reach = 16;

/// Finds and classifies relations on one pass of an encoder, for parsing and training alike.
class Network {
 public:
  static constexpr const char* architecture = "relations";

  struct Sizes {
    int window = 256;
    int margin = 40;
    int hidden = 256;
    int unit = 384;
  };
  static constexpr std::array<std::pair<const char*, int Sizes::*>, 4> size_fields = {
      {{"window", &Sizes::window},
       {"margin", &Sizes::margin},
       {"hidden", &Sizes::hidden},
       {"unit", &Sizes::unit}}};

  /// The lists are sorted.
  struct Settings {
    EncoderShape encoder;
    Sizes sizes;
    std::vector<std::string> senses = {};
    std::vector<std::string> types = {};  ///< Of the pairs whose senses it has learnt.
    /// The types that it finds between sentences. A model that has learnt from tables alone has none.
    std::vector<std::string> links = {};

    static Settings from(const Manifest& manifest, const std::string& place);
    void describe(Manifest& manifest) const;
    /// 0 for a type that is not known.
    int number_of(const std::string& type) const;
  };

  /// Some consecutive units.
  struct Stretch {
    const Text& text;
    nn::Range units;
    nn::Tensor states;  ///< Of their tokens.

    int first_token() const { return text.bounds[units.start]; }
    /// The units that may be arguments of a connective at this row.
    nn::Range around(int row) const;
  };

  struct PairStates {
    nn::Tensor sums;
    /// How much each token of a pair's connective, or else of its arguments, is its cue.
    nn::Tensor cue_scores;
    std::vector<int> cue_rows;
    std::vector<int> cue_bounds;
  };

  Network(Settings given, const SpecialTokens& special, nn::Weights& weights);

  /// A row of scores of Tag for each of these words.
  nn::Tensor tags(const Stretch& stretch, nn::Range words) const;
  /// For each connective, a row of pointer_count scores for each unit around it.
  nn::Tensor pointers(const Stretch& stretch, std::span<const std::vector<nn::Range>> connectives) const;

  PairStates read(const nn::Tensor& states, std::span<const Pair> pairs) const;
  /// A row for each of the pairs at `rows`. `types` are from Settings::number_of().
  nn::Tensor senses(const PairStates& pairs, std::vector<int> rows, std::vector<int> types) const;
  /// The same for the link between two sentences: none, then Settings::links.
  nn::Tensor links(const PairStates& pairs, std::vector<int> rows) const;

  const Settings settings;
  const nn::TextEncoder encoder;

 private:
  /// The states of the first and last tokens of each list, and the mean of all.
  nn::Tensor pooled(const nn::Tensor& states, std::span<const std::vector<nn::Range>> lists) const;

  const nn::Backend& backend_;
  nn::Hidden tag_hidden_;
  nn::Linear tag_;
  nn::Linear unit_;
  nn::Tensor levels_;
  nn::BiLstm units_;
  nn::Linear connective_;
  nn::PairScorer pointers_;
  nn::Hidden argument_;
  nn::Linear cue_hidden_;
  nn::Tensor cue_places_;
  nn::Linear cue_score_;
  nn::Linear pair_;
  nn::Tensor kinds_;
  nn::Tensor types_;
  nn::Hidden sense_hidden_;
  nn::Linear sense_;
  nn::Hidden link_hidden_;
  nn::Linear link_;
};

}  // namespace danwa::relations
