#pragma once

#include <array>
#include <vector>

#include "nn/text_encoder.h"

namespace danwa::relations {

/// A relation's parts, as rows of token states.
struct Pair {
  std::array<std::vector<nn::Range>, 2> arguments;
  std::vector<nn::Range> connective = {};  ///< Empty if there is none, or if it is not known.
};

/// A document in tokens. Its units, of which arguments are made, are its EDUs.
struct Text {
  Text(const Document& given, const SubwordTokenizer& tokenizer, Threads& threads);

  int units() const { return static_cast<int>(sentences.size()); }
  int unit_of(int token) const;
  /// Rows count from token `first`.
  std::vector<nn::Range> rows_of(std::span<const Span> spans, int first) const;
  Pair pair_of(const DiscourseRelation& relation, int first) const;
  /// The sentences of this one's paragraph that end and start with the boundary before a unit; else nothing.
  std::vector<nn::Range> neighbours_at(int unit) const;
  /// The words that start among these tokens, as indices into `words`.
  nn::Range words_in(nn::Range range) const;
  /// A word's letters, without the markup round them.
  Span span_of_word(int word) const;

  const Document* document;
  std::vector<Token> tokens;
  std::vector<int> words;       ///< Each word's first token, then the number of tokens.
  std::vector<int> bounds;      ///< The same for units.
  std::vector<int> sentences;   ///< For each unit, the number of its sentence.
  std::vector<int> paragraphs;  ///< The same for paragraphs.
};

/// Windows over each paragraph on its own.
std::vector<std::vector<nn::Window>> windows_by_paragraph(const Text& text, int limit, int margin);

}  // namespace danwa::relations
