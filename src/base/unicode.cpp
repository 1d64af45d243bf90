#include "base/unicode.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>

namespace danwa {
namespace {

constexpr std::size_t index_block_bytes = 64;

template <class Visit>
void for_each_word(std::string_view text, Visit visit) {
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t here = at;
    if (!is_space(next_code_point(text, at))) continue;
    if (here > start) visit(text.substr(start, here - start));
    start = at;
  }
  if (start < text.size()) visit(text.substr(start));
}

}  // namespace

void append_code_point(std::string& text, char32_t point) {
  std::array<char, U8_MAX_LENGTH> bytes = {};
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, point);
  text.append(bytes.data(), size);
}

std::size_t count_code_points(std::string_view text) {
  return std::count_if(text.begin(), text.end(), starts_code_point);
}

std::string_view trim(std::string_view text) {
  for (std::size_t at = 0; !text.empty() && is_space(next_code_point(text, at)); at = 0) {
    text.remove_prefix(at);
  }
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && !starts_code_point(text[last])) --last;
    if (std::size_t at = last; !is_space(next_code_point(text, at))) break;
    text = text.substr(0, last);
  }
  return text;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for_each_word(text, [&](std::string_view word) { words.push_back(word); });
  return words;
}

std::string single_spaced(std::string_view text) {
  std::string joined;
  joined.reserve(text.size());
  for_each_word(text, [&](std::string_view word) { (joined.empty() ? joined : joined += ' ') += word; });
  return joined;
}

CodePointIndex::CodePointIndex(std::string_view text) : text_(text) {
  for (std::size_t at = 0; at <= text.size(); at += index_block_bytes) {
    points_before_block_.push_back(size_);
    size_ += count_code_points(text.substr(at, index_block_bytes));
  }
}

std::size_t CodePointIndex::point_at(std::size_t byte) const {
  const std::size_t block = byte / index_block_bytes;
  return points_before_block_[block] +
         count_code_points(text_.substr(block * index_block_bytes, byte % index_block_bytes));
}

std::size_t CodePointIndex::byte_at(std::size_t point) const {
  const auto block = std::ranges::upper_bound(points_before_block_, point) - 1;
  std::size_t byte = (block - points_before_block_.begin()) * index_block_bytes;
  const bool ascii = block + 1 != points_before_block_.end() && block[1] - *block == index_block_bytes;
  if (ascii) return byte + (point - *block);
  for (std::size_t seen = *block; byte < text_.size(); ++byte) {
    if (starts_code_point(text_[byte]) && seen++ == point) break;
  }
  return byte;
}

}  // namespace danwa
