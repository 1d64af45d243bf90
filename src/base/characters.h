#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace danwa {

// All of these take valid UTF-8.

/// The number of runs of characters between spaces.
std::size_t count_words(std::string_view text);

// These two give NFC, so that a word is the same however its accents were saved.

std::string lower_case(std::string_view text);

/// The text in a form that is the same for every letter case.
std::string case_folded(std::string_view text);

}  // namespace danwa
