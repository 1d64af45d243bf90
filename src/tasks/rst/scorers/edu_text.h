#pragma once

#include <vector>

#include "nn/text_encoder.h"
#include "tasks/rst/levels.h"

namespace danwa::rst {

/// A document with given EDUs, in tokens.
struct EduText {
  EduText(const Document& given, const SubwordTokenizer& tokenizer, Threads& threads)
      : document(&given), tokens(tokenize(given, tokenizer, threads)), levels(levels_of(given)) {
    for (int t = 0; t < std::ssize(tokens); ++t) {
      if (tokens[t].edu_break == Break::forced) bounds.push_back(t);
    }
    bounds.push_back(static_cast<int>(tokens.size()));
  }

  int edus() const { return static_cast<int>(bounds.size()) - 1; }

  const Document* document;
  std::vector<Token> tokens;
  std::vector<int> bounds;  ///< Of each EDU's tokens.
  std::vector<Level> levels;
};

/// A row for each node.
struct LabelScores {
  nn::Tensor nuclearities;
  nn::Tensor relations;
};

}  // namespace danwa::rst
