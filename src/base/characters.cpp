#include "base/characters.h"

#include <unicode/uchar.h>

#include "base/unicode.h"

namespace danwa {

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

std::string case_folded(std::string_view text) {
  std::string folded;
  for (std::size_t at = 0; at < text.size();) {
    append_code_point(folded, u_foldCase(next_code_point(text, at), U_FOLD_CASE_DEFAULT));
  }
  return folded;
}

}  // namespace danwa
