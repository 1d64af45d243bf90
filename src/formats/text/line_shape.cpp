#include "formats/text/line_shape.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "base/unicode.h"
#include "doc/sentence_end.h"

namespace danwa {
namespace {

bool is_among(char32_t point, std::u32string_view points) { return points.find(point) != points.npos; }

bool takes_no_column(char32_t point) {
  const bool vowel_or_final_jamo = point >= 0x1160 && point <= 0x11FF;
  return point >= 0x300 && (vowel_or_final_jamo || (U_GET_GC_MASK(point) & (U_GC_MN_MASK | U_GC_ME_MASK)));
}

/// Han, kana and their punctuation, which are written without spaces.
bool is_unspaced(char32_t point) {
  return (point >= 0x3001 && point <= 0x30FF) || (point >= 0x3400 && point <= 0x9FFF) ||
         (point >= 0xF900 && point <= 0xFAFF) || (point >= 0xFF01 && point <= 0xFF9F) ||
         (point >= 0x20000 && point <= 0x3FFFF);
}

bool closes_quotation(char32_t point) { return is_among(point, U"\"')]”’»“」』）*_"); }

/// Removes the last character, with its accents, and returns it; 0 if there is none.
char32_t take_last(std::string_view& text) {
  while (!text.empty()) {
    std::size_t start = text.size() - 1;
    while (start > 0 && !starts_code_point(text[start])) --start;
    std::size_t at = start;
    const char32_t point = next_code_point(text, at);
    text = text.substr(0, start);
    if (!takes_no_column(point)) return point;
  }
  return 0;
}

char32_t take_first(std::string_view& text) {
  if (text.empty()) return 0;
  std::size_t size = 0;
  const char32_t point = next_code_point(text, size);
  text.remove_prefix(size);
  return point;
}

LineShape::End ending_of(std::string_view line) {
  // A note's number may follow the full stop, as in "sank.[12]".
  while (line.ends_with(']')) {
    const std::size_t open = line.find_last_not_of("0123456789,- ", line.size() - 2);
    if (open == line.npos || line[open] != '[') break;
    line = trim(line.substr(0, open));
  }
  constexpr std::array<std::string_view, 5> titles = {"Mr.", "Mrs.", "Ms.", "Dr.", "Prof."};
  if (std::ranges::count(titles, line.substr(line.rfind(' ') + 1)) > 0) return LineShape::End::pause;
  char32_t last = take_last(line);
  while (closes_quotation(last) || is_space(last)) last = take_last(line);
  if (is_sentence_stop(last)) return LineShape::End::sentence;
  if (is_among(last, U":：")) return LineShape::End::colon;
  return is_among(last, U",;-–—，、；،؛") ? LineShape::End::pause : LineShape::End::open;
}

char32_t marker_of(std::string_view line) {
  std::string_view rest = line;
  char32_t first = take_first(rest);
  if (is_among(first, U"•◦‣▪●■・")) return first;
  if (is_among(first, U"-*+·")) return is_space(take_first(rest)) ? first : 0;
  if (first == '(') line = rest;
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  if (digits > 3 || line.empty() || (digits == 0 && (line[0] < 'a' || line[0] > 'z'))) return 0;
  rest = line.substr(std::max<std::size_t>(digits, 1));
  if (!is_among(take_first(rest), U".)") || !is_space(take_first(rest))) return 0;
  return digits > 0 ? '1' : 'a';
}

}  // namespace

LineShape shape_of_line(std::string_view line) {
  LineShape shape;
  shape.end = ending_of(line);
  shape.marker = marker_of(line);
  std::string_view rest = line;
  char32_t first = take_first(rest);
  if (is_among(first, U"\"'([“‘«")) first = take_first(rest);
  if (u_isalpha(first) && !u_isupper(first)) {
    shape.start = u_islower(first) ? LineShape::Start::lower_case : LineShape::Start::caseless;
  }

  // Shorter words before a full stop are often abbreviations.
  constexpr int shortest_last_word = 4;
  int word = 0;
  int first_no_break_space = 0;
  bool after_stop = false;
  char32_t previous = 0;
  for (std::size_t at = 0; at < line.size();) {
    const char32_t point = next_code_point(line, at);
    if (takes_no_column(point)) continue;
    if (is_space(point)) {
      int& end = is_among(point, U"\u00A0\u202F") ? first_no_break_space : shape.first_word;
      if (end == 0) end = shape.width;
      word = 0;
    } else if (is_sentence_stop(point)) {
      after_stop = after_stop || word >= shortest_last_word || is_unspaced(point);
    } else if (!after_stop || !closes_quotation(point)) {
      if (after_stop && (word == 0 || is_unspaced(point)) && u_isalpha(point) && !u_islower(point))
        ++shape.inner_sentence_ends;
      after_stop = false;
      ++word;
      // Punctuation may not start a line, so one character can take the next with it.
      if (shape.first_word == 0 && is_unspaced(previous)) shape.first_word = shape.width + 1;
    }
    previous = point;
    ++shape.width;
  }
  if (shape.first_word == 0) shape.first_word = first_no_break_space;
  shape.one_word = shape.first_word == 0;
  if (shape.one_word) shape.first_word = shape.width;
  return shape;
}

bool wrapped_inside_word(std::string_view before, std::string_view after) {
  const std::string_view next_word = after.substr(0, after.find(' '));
  const bool has_spaces = before.find(' ') != before.npos && next_word.size() < after.size();
  const char32_t first = take_first(after);
  char32_t last = take_last(before);
  if (is_unspaced(last) || is_unspaced(first)) {
    if (!has_spaces) return true;
    // Text that has been cut into words has a space here too.
    const std::size_t spaces = std::ranges::count(before, ' ');
    return is_unspaced(last) && is_unspaced(first) && spaces * 5 < count_code_points(before);
  }
  if (!is_among(last, U"-‐—") || !u_isalnum(first)) return false;
  // As in "pre- and post-war".
  constexpr std::array<std::string_view, 4> conjunctions = {"and", "or", "und", "oder"};
  const bool dash = last == U'—' || before.ends_with('-');
  while (last == '-' || last == U'‐' || last == U'—') last = take_last(before);
  return u_isalnum(last) && (dash || std::ranges::count(conjunctions, next_word) == 0);
}

}  // namespace danwa
