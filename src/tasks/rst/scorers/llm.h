#pragma once

#include "nn/llama.h"
#include "tasks/rst/scorers/prompts.h"

namespace danwa::rst {

/// The LLM parser of Maekawa et al. 2024, for parsing and training alike.
class Llm {
 public:
  static constexpr const char* architecture = "rst-llm";

  struct Settings {
    EncoderShape encoder;
    std::map<std::string, int> sizes;  ///< The decoder's, and "span_characters".
    Labels labels;

    static Settings from(const Manifest& manifest, const std::string& place);
    void describe(Manifest& manifest) const;
    int span_characters() const { return sizes.at("span_characters"); }
  };

  Llm(Settings given, const SpecialTokens& /*special*/, nn::Weights& weights);

  /// The first token and the text's. Throws LimitError if the decoder has too few positions for them.
  std::vector<int> prompt_ids(const Prompt& prompt, const SubwordTokenizer& tokenizer) const;
  /// Those that go on from there, with a line break at the end so that no answer is the start of another.
  static std::vector<int> answer_ids(const std::string& answer, const SubwordTokenizer& tokenizer);

  /// Chooses by each answer's likelihood. All are read in one pass, with the prompt, of which the longest
  /// start that a recent prompt shares is not read again. One thread calls it.
  Chooser chooser(const SubwordTokenizer& tokenizer) const;

  const Settings settings;
  const nn::Llama decoder;

 private:
  const nn::Backend& backend_;
};

}  // namespace danwa::rst
