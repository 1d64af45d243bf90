#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace danwa {

inline constexpr std::size_t max_html_depth = 5000;

/// A step of the HTML parser. Starts and ends are balanced, for it supplies those that the page leaves out.
struct HtmlEvent {
  enum class Kind { start, end, text, comment };

  Kind kind;
  std::string content;  ///< The tag's name in lower case, or the text with its entities decoded.
  /// Where the tag or comment ends in the source; 0 for text, and for a tag that the parser supplied.
  std::size_t source_end = 0;
  bool hidden = false;      ///< By an attribute.
  bool for_layout = false;  ///< Its role is "presentation".
};

/// `html` is valid UTF-8. Throws LimitError past max_html_depth, with the line counted from `first_line`.
std::vector<HtmlEvent> html_events(std::string html, const std::string& name, std::size_t first_line);

}  // namespace danwa
