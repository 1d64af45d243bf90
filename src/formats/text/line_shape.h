#pragma once

#include <string_view>

namespace danwa {

/// What a line's own characters say about the breaks around it. Widths count characters, without
/// combining ones, so that NFD text measures like NFC.
struct LineShape {
  enum class Start { lower_case, caseless, other };
  enum class End { open, pause, colon, sentence };

  int width = 0;
  int first_word = 0;  ///< The width up to the first place where a wrapper could break.
  int inner_sentence_ends = 0;
  bool one_word = true;
  Start start = Start::other;
  End end = End::open;  ///< A pause is a comma, a semicolon or a dash.
  char32_t marker = 0;  ///< The bullet that opens a list item, '1' or 'a' if it is numbered, else 0.
};

/// `line` is not empty and has no spaces at its ends.
LineShape shape_of_line(std::string_view line);

/// Whether a hard wrap between these two lines stands for no space: after the hyphen of "well-known", or
/// inside Chinese or Japanese.
bool wrapped_inside_word(std::string_view before, std::string_view after);

}  // namespace danwa
