#include "doc/readable.h"

#include <algorithm>

#include "base/unicode.h"
#include "doc/prose.h"

namespace danwa {

std::string readable_text(const Document& document, Span span) {
  if (document.paragraphs.empty()) return prose(document, span);
  std::string text;
  auto paragraph = std::ranges::upper_bound(document.paragraphs, span.start, {},
                                            [](const Paragraph& block) { return block.span.end; });
  for (; paragraph != document.paragraphs.end() && paragraph->span.start < span.end; ++paragraph) {
    if (!text.empty()) text += "\n\n";
    text += prose(document,
                  {std::max(span.start, paragraph->span.start), std::min(span.end, paragraph->span.end)});
  }
  return text;
}

bool is_page(const Document& document) {
  std::size_t end = 0;
  for (const Paragraph& paragraph : document.paragraphs) {
    const std::string_view before = trim(document.slice({end, paragraph.span.start}));
    if (before.empty() ? end == 0 : !before.starts_with('<')) return false;
    end = paragraph.span.end;
  }
  return end > 0;
}

}  // namespace danwa
