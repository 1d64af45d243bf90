#include "formats/drawing/lettering.h"

#include <unicode/uchar.h>

#include "base/unicode.h"
#include "tokenize/characters.h"

namespace danwa {
namespace {

constexpr char32_t control_pictures = 0x2400;
constexpr char32_t zero_width_joiner = 0x200D;
constexpr char32_t emoji_selector = 0xFE0F;

bool turns_direction(char32_t point) {
  return (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

/// Where the first line of `text` ends.
std::size_t line_end(std::string_view text, int limit, WidthOf width) {
  std::size_t word_end = 0;
  std::size_t cluster_end = 0;
  char32_t previous = 0;
  int used = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t here = at;
    const char32_t point = next_code_point(text, at);
    const int size = width(point);
    if (previous != zero_width_joiner && !extends_cluster(point)) cluster_end = here;
    // Chinese and Japanese have no spaces, and break before any ideograph.
    const bool ideograph =
        point >= 0x3000 && u_hasBinaryProperty(static_cast<UChar32>(point), UCHAR_IDEOGRAPHIC);
    if (point == ' ' || ideograph) word_end = here;
    used += size;
    if (used > limit && here > 0) return word_end > 0 ? word_end : cluster_end > 0 ? cluster_end : here;
    previous = point;
  }
  return text.size();
}

}  // namespace

std::string displayable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const char32_t point = next_code_point(text, at);
    if (is_space(point)) {
      if (!shown.empty() && shown.back() != ' ') shown += ' ';
    } else if (point < ' ') {
      append_code_point(shown, control_pictures + point);
    } else if (point < 0x7F) {
      shown += static_cast<char>(point);
    } else if (!turns_direction(point)) {
      append_code_point(shown, point < 0xA0 || point == 0xFFFE || point == 0xFFFF ? U'\uFFFD' : point);
    }
  }
  if (shown.ends_with(' ')) shown.pop_back();
  return shown;
}

std::string markup_escaped(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size());
  for (const char letter : text) {
    switch (letter) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      default:
        escaped += letter;
    }
  }
  return escaped;
}

int columns_of(char32_t point) {
  if (point < 0x300 || point == emoji_selector) return 1;
  if ((U_GET_GC_MASK(point) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int kind = u_getIntPropertyValue(static_cast<UChar32>(point), UCHAR_EAST_ASIAN_WIDTH);
  return kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
}

int width_of(std::string_view text, WidthOf width) {
  int total = 0;
  for (std::size_t at = 0; at < text.size();) total += width(next_code_point(text, at));
  return total;
}

std::vector<std::string_view> wrapped(std::string_view text, int limit, WidthOf width) {
  std::vector<std::string_view> lines;
  while (lines.empty() || !text.empty()) {
    const std::size_t end = line_end(text, limit, width);
    lines.push_back(trim(text.substr(0, end)));
    text.remove_prefix(end < text.size() && text[end] == ' ' ? end + 1 : end);
  }
  return lines;
}

bool is_right_to_left(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const UCharDirection direction = u_charDirection(static_cast<UChar32>(next_code_point(text, at)));
    if (direction == U_LEFT_TO_RIGHT) return false;
    if (direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC) return true;
  }
  return false;
}

}  // namespace danwa
