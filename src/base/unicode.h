#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace danwa {

// All of these take valid UTF-8.

/// The code point at byte `at`, which is moved past it.
inline char32_t next_code_point(std::string_view text, std::size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) return lead;
  int rest = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  char32_t point = lead & (0x3F >> rest);
  for (; rest > 0 && at < text.size(); --rest) point = point << 6 | (text[at++] & 0x3F);
  return point;
}

inline bool starts_code_point(char byte) { return (byte & 0xC0) != 0x80; }

void append_code_point(std::string& text, char32_t point);
std::size_t count_code_points(std::string_view text);

/// What Python's str.isspace() takes for a space: no-break spaces too, zero-width ones not.
inline bool is_space(char32_t point) {
  if (point < 0x80) return point == ' ' || (point >= 9 && point <= 13) || (point >= 28 && point <= 31);
  return point == 0x85 || point == 0xA0 || point == 0x1680 || (point >= 0x2000 && point <= 0x200A) ||
         point == 0x2028 || point == 0x2029 || point == 0x202F || point == 0x205F || point == 0x3000;
}

std::string_view trim(std::string_view text);

/// The runs of characters between spaces, as views into `text`.
std::vector<std::string_view> split_words(std::string_view text);

/// The words, joined by single spaces.
std::string single_spaced(std::string_view text);

/// Turns byte offsets into code-point offsets and back. It keeps a view of the text.
class CodePointIndex {
 public:
  explicit CodePointIndex(std::string_view text);

  std::size_t size() const { return size_; }
  std::size_t point_at(std::size_t byte) const;
  /// `point` is at most size().
  std::size_t byte_at(std::size_t point) const;

 private:
  std::string_view text_;
  std::vector<std::size_t> points_before_block_;
  std::size_t size_ = 0;
};

}  // namespace danwa
