#include "doc/prose.h"

#include "base/unicode.h"

namespace danwa {

std::string prose(const Document& document, Span span) {
  std::string text;
  for_each_stretch(document, span, [&](std::string_view characters, Span, bool) { text += characters; });
  return single_spaced(text);
}

Span trimmed(const Document& document, Span span) {
  const std::string_view inner = trim(document.slice(span));
  const std::size_t start = inner.data() - document.text.data();
  return {start, start + inner.size()};
}

}  // namespace danwa
