#pragma once

#include "nn/spelling.h"
#include "nn/text_encoder.h"
#include "nn/word_vectors.h"
#include "tasks/syntax/sizes.h"
#include "tasks/syntax/text.h"

namespace danwa::syntax {

/// A word's vector is the mean of its first and last tokens' states, plus an embedding of its spelling, which
/// tells apart the words of one token.
class WordEncoder {
 public:
  WordEncoder(int width, const Sizes& sizes, nn::Weights& weights);

  /// For the sentences of `bounds`, whose tokens the windows own. A sentence's states come from the window
  /// round its middle, so one of up to two margins is never put together from two windows.
  nn::WordVectors operator()(const Document& document, const Text& text, const nn::TokenStates& states,
                             std::span<const int> bounds) const;

 private:
  const nn::Backend* backend_;
  nn::Spelling spelling_;
  nn::Linear projection_;
};

inline int first_token_of(const Text& text, const Word& word) { return text.token_at(word.span.start); }

inline int last_token_of(const Text& text, const Word& word) {
  return text.token_at(word.span.size() > 0 ? word.span.end - 1 : word.span.start);
}

}  // namespace danwa::syntax
