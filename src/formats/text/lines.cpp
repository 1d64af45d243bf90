#include "formats/text/lines.h"

#include "base/unicode.h"

namespace danwa {

std::vector<TextLine> lines_with_text(std::string_view text) {
  constexpr int tab_columns = 8;
  std::vector<TextLine> lines;
  TextLine next;
  bool open = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t here = at;
    const char32_t point = next_code_point(text, at);
    if (!is_space(point)) {
      if (!open) lines.push_back({{here, at}, next.indent, lines.empty() ? 0 : next.breaks});
      lines.back().span.end = at;
      next = {};
      open = true;
    } else if (point == '\n' || point == '\r' || point == 0x85 || point == 0x2028 || point == 0x2029) {
      if (point == '\r' && text.substr(at).starts_with('\n')) ++at;
      next.breaks += point == 0x2029 ? 2 : 1;
      next.indent = 0;
      open = false;
    } else if (point != '\f') {
      next.indent += point == '\t' ? tab_columns - next.indent % tab_columns : 1;
    }
  }
  return lines;
}

}  // namespace danwa
