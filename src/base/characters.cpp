#include "base/characters.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "base/nfc.h"
#include "base/unicode.h"

namespace danwa {
namespace {

std::string recased(std::string_view text, UChar32 (*change)(UChar32)) {
  std::string changed;
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
    for (char& byte : changed = text)
      byte = static_cast<char>(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
    return changed;
  }
  for (std::size_t at = 0; at < text.size();)
    append_code_point(changed, change(static_cast<UChar32>(next_code_point(text, at))));
  return in_nfc(changed);
}

}  // namespace

std::size_t count_words(std::string_view text) {
  std::size_t words = 0;
  bool after_space = true;
  for (std::size_t at = 0; at < text.size();) {
    const bool space = is_space(next_code_point(text, at));
    words += after_space && !space;
    after_space = space;
  }
  return words;
}

std::string lower_case(std::string_view text) { return recased(text, u_tolower); }

std::string case_folded(std::string_view text) {
  return recased(text, [](UChar32 point) { return u_foldCase(point, U_FOLD_CASE_DEFAULT); });
}

}  // namespace danwa
