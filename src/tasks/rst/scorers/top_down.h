#pragma once

#include <unordered_map>

#include "tasks/rst/scorers/edu_text.h"
#include "tasks/rst/scorers/tree_model.h"

namespace danwa::rst {

/// The span-based parser of Kobayashi 2023, chapter 3, for parsing and training alike.
class TopDown {
 public:
  static constexpr const char* architecture = "rst-top-down";
  /// The static word vectors, after a first row for all other words. Training leaves them as they are.
  static constexpr const char* vectors_name = "frozen.word_vectors";

  struct Sizes {
    int window = 256;
    int margin = 16;
    int hidden = 256;  ///< H, of each LSTM.
    int vector = 16;   ///< The static vectors' width.
    int models = 1;    ///< One for each level: 1 is D2E, 2 is D2S2E and 3 is D2P2S2E.
    int levels = 1;    ///< Those that decoding keeps whole. More than `models` gives section 4.3.3's parser.
  };
  static constexpr std::array<std::pair<const char*, int Sizes::*>, 6> size_fields = {
      {{"window", &Sizes::window},
       {"margin", &Sizes::margin},
       {"hidden", &Sizes::hidden},
       {"vector", &Sizes::vector},
       {"models", &Sizes::models},
       {"levels", &Sizes::levels}}};

  struct Settings {
    EncoderShape encoder;
    Sizes sizes;
    Labels labels;
    std::vector<std::string> words = {};  ///< Those that have static vectors.

    static Settings from(const Manifest& manifest, const std::string& place);
    void describe(Manifest& manifest) const;
    TreeModel::Traits traits() const { return {Search::greedy_splits, labels, sizes.levels}; }
  };

  /// One level's spans: that from boundary i to boundary j is row j less row i (equation 3.11).
  struct Spans {
    nn::Tensor posts;
    std::vector<int> units;      ///< Before each boundary between EDUs.
    std::vector<int> sequences;  ///< For each unit, the number of its sentence, paragraph or document.
    std::vector<int> bounds;     ///< Of each sequence's units.
  };
  struct Reading {
    std::vector<Spans> spans;
    std::vector<Level> levels;
  };

  TopDown(Settings given, const SpecialTokens& special, nn::Weights& weights);

  /// `states` is what `encoder` gives for the text's tokens.
  Reading read(const EduText& text, const nn::Tensor& states) const;
  /// A column. The splits keep whole the units of their level.
  nn::Tensor structure(const Reading& reading, std::span<const Split> splits) const;
  LabelScores labels(const Reading& reading, std::span<const Split> splits) const;

  const Settings settings;
  const nn::TextEncoder encoder;

 private:
  struct LevelModel {
    nn::BiLstm words;
    nn::Linear gate;
    nn::Linear gate_context;
    nn::BiLstm units;
    nn::Linear left;
    nn::Linear right;
    nn::Linear form;
    nn::Linear split;
    nn::Linear nuclearity_hidden;
    nn::Linear nuclearity;
    nn::Linear relation_hidden;
    nn::Linear relation;
  };
  /// The vectors of a split's two sides, and of what lies before and after it.
  using Sides = std::array<nn::Tensor, 4>;

  nn::Tensor word_vectors(const EduText& text, const nn::Tensor& states, std::vector<int>& edu_bounds) const;
  nn::Tensor unit_vectors(const LevelModel& model, const nn::Tensor& words,
                          std::span<const int> bounds) const;
  nn::Tensor by_level(const Reading& reading, std::span<const Split> splits, int sides,
                      const std::function<nn::Tensor(const LevelModel&, const Sides&)>& score) const;

  const nn::Backend& backend_;
  nn::Tensor vectors_;
  std::unordered_map<std::string, int> rows_;
  std::vector<LevelModel> models_;
};

}  // namespace danwa::rst
