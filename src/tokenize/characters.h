#pragma once

#include <unicode/normalizer2.h>

#include <cstddef>
#include <string_view>

#include "tokenize/tokens.h"

namespace danwa {

const icu::Normalizer2& nfc_normalizer();

/// Controls, soft hyphens, zero-width and other characters that a reader does not see.
bool is_invisible(char32_t point);

/// Whether the character continues the grapheme cluster before it, as an accent or a joiner does.
bool extends_cluster(char32_t point);

/// Letters, digits and opening brackets and quotes: what opening markup stands before.
bool opens_phrase(char32_t point);

LetterCase letter_case_of(std::string_view piece);

/// Whether an EDU may begin at byte `at` of a run of visible characters: not inside a word, a number or a
/// grapheme cluster, but beside any ideograph.
bool may_break_at(std::string_view run, std::size_t at);

}  // namespace danwa
