#pragma once

#include <span>

#include "nn/text_encoder.h"
#include "tasks/rst/settings.h"

namespace danwa::rst {

/// What starts at a token: the columns of Reading::breaks.
enum BreakClass { no_break, edu_break, sentence_break, break_classes };

/// A row for each token that the windows own.
struct Reading {
  nn::Tensor states;
  nn::Tensor breaks;
};

/// The encoder, whose one pass serves the parser too, and the classifier of breaks.
class Segmenter {
 public:
  Segmenter(const Settings& settings, const SpecialTokens& special, nn::Weights& weights);

  /// `windows` are consecutive and of one size. Each is read without regard to the others.
  Reading operator()(std::span<const Token> tokens, std::span<const nn::Window> windows,
                     int treebank = 0) const;

 private:
  const nn::Backend* backend_;
  nn::TextEncoder encoder_;
  nn::Tensor treebanks_;  // Only if there are several.
  nn::Tensor shapes_;
  nn::Linear hidden_;
  nn::Linear output_;
};

}  // namespace danwa::rst
