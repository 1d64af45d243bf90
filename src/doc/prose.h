#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "danwa/document.h"

namespace danwa {

/// Calls `visit(characters, source, literal)` for the stretches of `span` in order: source text as it stands
/// (`literal`), and what each piece of markup reads as. Markup belongs to the span in which it starts.
template <class Visit>
void for_each_stretch(const Document& document, Span span, Visit visit) {
  auto markup = std::ranges::upper_bound(document.markup, span.start, {},
                                         [](const Markup& piece) { return piece.span.end; });
  std::size_t at = span.start;
  for (; markup != document.markup.end() && markup->span.start < span.end; ++markup) {
    if (const Span before{at, markup->span.start}; before.start < before.end) {
      visit(document.slice(before), before, true);
    }
    if (markup->span.start >= span.start) visit(std::string_view(markup->reads_as), markup->span, false);
    at = markup->span.end;
  }
  if (const Span rest{at, span.end}; rest.start < rest.end) visit(document.slice(rest), rest, true);
}

/// A span as a reader sees it: without markup, with single spaces.
std::string prose(const Document& document, Span span);

/// The span without the spaces at its ends.
Span trimmed(const Document& document, Span span);

}  // namespace danwa
