#pragma once

#include "nn/pairs.h"
#include "nn/spelling.h"
#include "nn/text_encoder.h"
#include "tasks/syntax/sizes.h"
#include "tasks/syntax/text.h"

namespace danwa::syntax {

/// What starts at a character: the columns of Splitter::scores(). A clitic is a later word of a multiword
/// token.
enum Boundary : std::uint8_t { no_boundary, word_start, clitic_start, sentence_start, boundary_classes };

/// Classifies each character by the state of its token, that of the token before, and the characters near it.
class Splitter {
 public:
  Splitter(int width, const Sizes& sizes, nn::Weights& weights);

  /// A row for each character from `first` to before `end`, whose tokens the windows own.
  nn::Tensor scores(const Text& text, const nn::TokenStates& states, int first, int end) const;

  /// The likeliest boundary at each character that the windows own.
  std::vector<Boundary> boundaries(const Text& text, const nn::TokenStates& states) const;

 private:
  const nn::Backend* backend_;
  nn::Linear tokens_;
  nn::Spelling spelling_;
  nn::Hidden hidden_;
  nn::Linear output_;
};

}  // namespace danwa::syntax
