#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "tokenize/tokens.h"

namespace danwa {

/// Controls, soft hyphens, zero-width and other characters that a reader does not see.
bool is_invisible(char32_t point);

/// Whether the character continues the grapheme cluster before it, as an accent or a joiner does.
bool extends_cluster(char32_t point);

/// Letters, digits and opening brackets and quotes: what opening markup stands before.
bool opens_phrase(char32_t point);

LetterCase letter_case_of(std::string_view piece);

/// From the first letter or digit to the end of the last; empty if there is none.
Span core_of(std::string_view run);

/// The places in a run without spaces where a Chinese clause often ends: after wide punctuation and the
/// particle 的. A vocabulary has pieces that reach across them, which would hide the EDU's start.
std::vector<std::size_t> ideographic_joints(std::string_view run);

/// Whether an EDU may begin at byte `at` of a run of visible characters with this core. It may not inside a
/// word, a number or a grapheme cluster, nor part a word from the punctuation around it; it may between
/// ideographs.
bool may_break_at(std::string_view run, Span core, std::size_t at);

}  // namespace danwa
