#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace danwa {

inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

/// Throws InputError, with the line and byte, unless `text` is valid UTF-8. It starts on `first_line` of
/// the file `name`.
void check_utf8(std::string_view text, const std::string& name, std::size_t first_line = 1);

/// The encoding that a BOM at the start of `bytes` names, such as "UTF-16LE"; empty without one.
std::string_view encoding_of_bom(std::string_view bytes);

/// Throws UsageError unless ICU knows the encoding or it is empty.
void check_encoding(const std::string& encoding);

/// The bytes as UTF-8 without a BOM. A BOM settles the encoding; without one it is `encoding` or, if that is
/// empty, UTF-8. Throws InputError at the first byte that is not text in that encoding.
std::string decode(std::string bytes, const std::string& name, const std::string& encoding = {});

}  // namespace danwa
