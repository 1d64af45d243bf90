#pragma once

#include <string>

#include "danwa/document.h"

namespace danwa {

/// The prose of the paragraphs in a span, with blank lines between them. What lies outside all paragraphs, as
/// a page's scripts do, is left out. A document without paragraphs counts as one.
std::string readable_text(const Document& document, Span span);

/// Whether the text is a web page's source: it starts with a tag, as does all that lies between paragraphs.
bool is_page(const Document& document);

}  // namespace danwa
