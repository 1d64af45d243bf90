#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// Markdown text by lines, counted from 1 as cmark counts them.
class MarkdownSource {
 public:
  explicit MarkdownSource(std::string_view text);

  int lines() const { return static_cast<int>(starts_.size()) - 1; }
  /// A line past the last is empty and starts at the text's end.
  std::size_t start_of(int line) const;
  /// Without the spaces at its ends.
  Span span_of(int line) const;
  std::string_view line(int line) const;
  int line_at(std::size_t byte) const;

  /// The text with the same lines and offsets, but with spaces for front matter and zero bytes. Throws
  /// LimitError for text that would take cmark more than linear time or memory.
  std::string for_parser(const std::string& name) const;

 private:
  int front_matter_lines() const;
  void check_limits(const std::string& name) const;

  std::string_view text_;
  std::vector<std::size_t> starts_;
};

}  // namespace danwa
