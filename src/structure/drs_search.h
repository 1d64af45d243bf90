#pragma once

#include <functional>
#include <span>

#include "structure/drs_symbols.h"

namespace danwa::drs {

/// The hypotheses of some sentences, side by side.
struct Beams {
  std::vector<int> sentences;     ///< Those that are not finished.
  std::vector<int> bounds = {0};  ///< Of each one's hypotheses.
  std::vector<int> parents;     ///< For each hypothesis, its place in the step before, or else its sentence.
  std::vector<Symbol> symbols;  ///< Its last one.
};

/// A softmax's inputs for each hypothesis: of the next token and, if there are pointers, of its sentence's
/// words.
struct NextScores {
  std::vector<float> tokens;
  std::vector<float> words;
};

/// Beam search for sentences with these numbers of words. Any scores give well-formed DRSs, with position
/// tokens.
std::vector<std::vector<Clause>> search(const Symbols& symbols, std::span<const int> words, int width,
                                        const std::function<NextScores(const Beams&)>& score);

}  // namespace danwa::drs
