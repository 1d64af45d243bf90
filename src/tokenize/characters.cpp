#include "tokenize/characters.h"

#include <unicode/uchar.h>

#include "base/unicode.h"
#include "danwa/error.h"

namespace danwa {
namespace {

// Bounds the look back over accents, which keeps a run of nothing else linear.
constexpr int max_marks_skipped = 32;

int property_of(char32_t point, UProperty property) {
  return u_getIntPropertyValue(static_cast<UChar32>(point), property);
}

bool has_category(char32_t point, std::uint32_t mask) { return (U_GET_GC_MASK(point) & mask) != 0; }

bool is_word_character(char32_t point) {
  if (!has_category(point, U_GC_L_MASK | U_GC_N_MASK | U_GC_PC_MASK)) return false;
  return point < 0x3000 || property_of(point, UCHAR_IDEOGRAPHIC) == 0;
}

/// The base character before `at`, which is moved back to it; 0 at the start.
char32_t previous_base(std::string_view run, std::size_t& at) {
  char32_t point = 0;
  for (int skipped = 0; at > 0 && skipped < max_marks_skipped; ++skipped) {
    while (!starts_code_point(run[--at])) {
    }
    std::size_t end = at;
    point = next_code_point(run, end);
    if (!extends_cluster(point)) break;
  }
  return point;
}

/// Whether `middle` holds one word or number together, as in "don't", "well-known", "3.14" and "1,000".
bool joins(char32_t before, char32_t middle, char32_t after) {
  if (!is_word_character(before) || !is_word_character(after)) return false;
  if (std::u32string_view(U"'\u2019-\u2010\u2011").find(middle) != std::u32string_view::npos) return true;
  return has_category(before, U_GC_N_MASK) && has_category(after, U_GC_N_MASK) &&
         std::u32string_view(U".,:/\u066B\u066C").find(middle) != std::u32string_view::npos;
}

/// The rules of UAX #29 for what is neither an accent nor a joiner. A run of flags counts as one cluster.
bool same_cluster(char32_t before, char32_t after) {
  if (before < 0x80) return false;
  const int kind = property_of(before, UCHAR_GRAPHEME_CLUSTER_BREAK);
  return kind == U_GCB_PREPEND ||
         (kind == U_GCB_REGIONAL_INDICATOR && property_of(after, UCHAR_GRAPHEME_CLUSTER_BREAK) == kind);
}

}  // namespace

bool is_invisible(char32_t point) {
  if (point < 0xA0) return point < ' ' || point >= 0x7F;
  return property_of(point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

bool extends_cluster(char32_t point) {
  if (point < 0x300) return false;
  const int kind = property_of(point, UCHAR_GRAPHEME_CLUSTER_BREAK);
  return kind == U_GCB_EXTEND || kind == U_GCB_SPACING_MARK || kind == U_GCB_ZWJ ||
         has_category(point, U_GC_M_MASK);
}

bool opens_phrase(char32_t point) {
  return has_category(point, U_GC_L_MASK | U_GC_N_MASK | U_GC_PS_MASK | U_GC_PI_MASK);
}

LetterCase letter_case_of(std::string_view piece) {
  if (piece.empty() || (piece[0] >= 'a' && piece[0] <= 'z')) return LetterCase::lower;
  std::size_t at = 0;
  if (!u_isUUppercase(static_cast<UChar32>(next_code_point(piece, at)))) return LetterCase::lower;
  if (at == piece.size()) return LetterCase::capital;
  while (at < piece.size()) {
    if (u_isULowercase(static_cast<UChar32>(next_code_point(piece, at)))) return LetterCase::capital;
  }
  return LetterCase::caps;
}

Span core_of(std::string_view run) {
  Span core;
  for (std::size_t at = 0; at < run.size();) {
    const std::size_t start = at;
    const std::uint32_t accents = start > 0 && core.end == start ? U_GC_M_MASK : 0;  // Of the last letter.
    if (!has_category(next_code_point(run, at), U_GC_L_MASK | U_GC_N_MASK | accents)) continue;
    core = {core.end == 0 ? start : core.start, at};
  }
  return core;
}

std::vector<std::size_t> ideographic_joints(std::string_view run) {
  std::vector<std::size_t> joints;
  for (std::size_t at = 0; at < run.size();) {
    const char32_t point = next_code_point(run, at);
    if (point < 0x2000 || at == run.size()) continue;
    std::size_t ahead = at;
    const char32_t after = next_code_point(run, ahead);
    const bool ends = point == U'的' || has_category(point, U_GC_PO_MASK | U_GC_PE_MASK | U_GC_PF_MASK);
    const bool wide = point >= 0x3000 || property_of(after, UCHAR_IDEOGRAPHIC) != 0;
    if (ends && wide && opens_phrase(after)) joints.push_back(at);
  }
  return joints;
}

bool may_break_at(std::string_view run, Span core, std::size_t at) {
  if (at > 0 && (at <= core.start || at >= core.end)) return false;
  std::size_t ahead = at;
  const char32_t after = next_code_point(run, ahead);
  if (extends_cluster(after)) return false;
  if (at == 0) return true;
  const char32_t before = previous_base(run, at);
  if (has_category(before, U_GC_PS_MASK) || has_category(after, U_GC_PE_MASK) ||
      property_of(after, UCHAR_TERMINAL_PUNCTUATION) != 0) {
    return false;
  }
  if (same_cluster(before, after) || (is_word_character(before) && is_word_character(after))) return false;
  if (ahead < run.size() && joins(before, after, next_code_point(run, ahead))) return false;
  return !joins(previous_base(run, at), before, after);
}

}  // namespace danwa
