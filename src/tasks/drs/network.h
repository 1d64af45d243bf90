#pragma once

#include <optional>

#include "nn/pairs.h"
#include "nn/spelling.h"
#include "nn/text_encoder.h"
#include "structure/drs_symbols.h"
#include "structure/lemma_rules.h"
#include "structure/position_tokens.h"

namespace danwa::drs {

/// A sentence as the network takes it.
struct Input {
  /// `given` is a Sentence's document, with some words. A network without a pretrained encoder has no
  /// tokenizer.
  Input(const Document& given, const SubwordTokenizer* tokenizer);

  const Document* document;
  std::vector<Token> tokens;
  std::vector<bool> masked;  ///< For each word, whether only its spelling is seen.
};

/// A tagger and an attention decoder, for parsing and training alike. The decoder attends to the tagger's
/// states or, without a pretrained encoder, to the two BiLSTMs of van Noord et al. 2020: of words and tags,
/// and of characters.
class Network {
 public:
  static constexpr const char* architecture = "drs";

  /// How a concept or value names its words: by pointing, by a token such as #3, or not at all.
  enum class Positions { pointers, numbers, none };
  static inline const std::vector<std::string> position_names = {"pointers", "numbers", "none"};

  struct Sizes {
    int word = 384;
    int hidden = 256;
    int hashes = 8192;
    int beam = 4;
  };
  static constexpr std::array<std::pair<const char*, int Sizes::*>, 4> size_fields = {
      {{"word", &Sizes::word},
       {"hidden", &Sizes::hidden},
       {"hashes", &Sizes::hashes},
       {"beam", &Sizes::beam}}};

  /// The lists are sorted.
  struct Settings {
    EncoderShape encoder;
    Sizes sizes;
    Positions positions = Positions::pointers;
    std::vector<std::string> tokens = {};
    std::vector<std::string> tags = {};
    std::vector<LemmaRule> rules = {};
    ValueTable values = {};

    static Settings from(const Manifest& manifest, const std::string& place);
    void describe(Manifest& manifest) const;
    bool is_pretrained() const { return encoder.layers > 0; }
    bool has_pointers() const { return positions == Positions::pointers; }
  };

  /// Rows of some sentences.
  struct Rows {
    nn::Tensor rows;
    std::vector<int> bounds = {0};
  };

  struct Words {
    nn::Tensor vectors;  ///< Before the tagger's BiLSTM.
    Rows states;
  };

  /// What the decoder sees of some sentences.
  struct Memory {
    std::vector<Rows> sources;  ///< Keys and values.
    std::vector<int> bounds;    ///< Of the words.
    nn::Tensor keys;            ///< For pointing at a word.
    nn::Tensor inputs;          ///< For the step after that.
  };

  /// The decoder's inputs: a run of symbols for each of some sentences.
  struct Steps {
    std::span<const int> sentences;
    std::span<const int> bounds;
    std::span<const Symbol> symbols;
  };
  using State = std::array<nn::Tensor, 2>;

  Network(Settings given, const SubwordTokenizer* tokenizer, nn::Weights& weights);

  Words read(std::span<const Input> inputs) const;
  nn::Tensor tags(const Words& words) const { return tag_(tag_hidden_(words.states.rows)); }
  nn::Tensor rules(const Words& words) const { return rule_(rule_hidden_(words.states.rows)); }
  /// `tags` has one for each word.
  Memory remember(std::span<const Input> inputs, const Words& words, const std::vector<int>& tags) const;

  /// A row for each symbol. Without a `state` a run is one sequence. With one, each symbol follows its row of
  /// it.
  nn::Tensor decode(const Memory& memory, const Steps& steps, State* state) const;
  nn::Tensor tokens(const nn::Tensor& decoded) const { return token_(decoded); }
  /// A column with the scores of all its sentence's words for each of these rows, which increase.
  nn::Tensor pointers(const Memory& memory, const Steps& steps, const nn::Tensor& decoded,
                      const std::vector<int>& rows) const;

  const Settings settings;
  const Symbols symbols;

 private:
  struct Plain {
    nn::Tensor places;
    nn::Tensor tags;
    nn::BiLstm tagged;
    nn::Spelling letters;
    nn::BiLstm characters;
    nn::Linear source;
  };

  nn::Tensor pretrained_states(std::span<const Input> inputs) const;
  nn::Tensor attend(const Memory& memory, const Steps& steps, const nn::Tensor& queries) const;

  const nn::Backend& backend_;
  std::optional<nn::TextEncoder> encoder_;
  std::optional<Plain> plain_;
  nn::Spelling spelling_;
  nn::Linear word_;
  nn::BiLstm words_;
  nn::Hidden tag_hidden_;
  nn::Linear tag_;
  nn::Hidden rule_hidden_;
  nn::Linear rule_;
  nn::Linear source_;
  std::optional<std::array<nn::Linear, 3>> pointer_;  // Its keys, inputs and queries.
  nn::Tensor embeddings_;
  std::array<nn::Lstm, 2> layers_;
  std::array<nn::Linear, 2> queries_;
  nn::Hidden output_;
  nn::Linear token_;
};

}  // namespace danwa::drs
