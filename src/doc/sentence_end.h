#pragma once

#include <unicode/uchar.h>

#include <string_view>

#include "base/unicode.h"

namespace danwa {

/// Whether the character is like . ! or ?
inline bool is_sentence_stop(char32_t point) {
  if (point < 0x80) return point == '.' || point == '?' || point == '!';
  return point == U'…' || u_hasBinaryProperty(static_cast<UChar32>(point), UCHAR_S_TERM);
}

/// Whether the text ends with one, but for spaces, quotation marks and brackets.
inline bool ends_sentence(std::string_view text) {
  bool stopped = false;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t point = next_code_point(text, at);
    if (point != ' ' &&
        u_getIntPropertyValue(static_cast<UChar32>(point), UCHAR_SENTENCE_BREAK) != U_SB_CLOSE) {
      stopped = is_sentence_stop(point);
    }
  }
  return stopped;
}

}  // namespace danwa
