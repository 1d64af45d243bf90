#pragma once

#include <array>
#include <utility>

#include "danwa/document.h"
#include "metrics/counts.h"

namespace danwa {

/// The measures of the CoNLL 2018 shared task (Zeman et al. 2018, section 5.1).
struct SyntaxCounts {
  Counts tokens, sentences, words, upos, xpos, features, lemmas, uas, las;

  SyntaxCounts& operator+=(const SyntaxCounts& other);
};

inline constexpr std::array<std::pair<const char*, Counts SyntaxCounts::*>, 9> syntax_measures = {{
    {"tokens", &SyntaxCounts::tokens},
    {"sentences", &SyntaxCounts::sentences},
    {"words", &SyntaxCounts::words},
    {"upos", &SyntaxCounts::upos},
    {"xpos", &SyntaxCounts::xpos},
    {"features", &SyntaxCounts::features},
    {"lemmas", &SyntaxCounts::lemmas},
    {"uas", &SyntaxCounts::uas},
    {"las", &SyntaxCounts::las},
}};

/// The two may differ in tokens and sentences. Throws InputError if their texts differ.
SyntaxCounts score_syntax(const Document& gold, const Document& predicted);

}  // namespace danwa
