#pragma once

#include <unicode/normalizer2.h>

#include <string>
#include <string_view>

namespace danwa {

const icu::Normalizer2& nfc_normalizer();

/// The text with its accents composed. It takes valid UTF-8.
std::string in_nfc(std::string_view text);

}  // namespace danwa
