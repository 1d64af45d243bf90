#pragma once

#include "base/decoding.h"
#include "doc/check.h"
#include "formats/reading.h"
#include "formats/text/paragraphs.h"

namespace danwa {

/// Checks a document that a caller may have filled in by hand, and finds the paragraphs of bare text.
inline void prepare_for_model(Document& document) {
  const std::string place = "the document";
  check_input_size(document.text.size(), place);
  check_utf8(document.text, place);
  if (document.paragraphs.empty() && document.edus.empty() && document.markup.empty()) {
    find_paragraphs(document, ParagraphMode::automatic);
  }
  check(document, place);
}

}  // namespace danwa
