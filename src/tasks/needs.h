#pragma once

#include "danwa/document.h"
#include "danwa/error.h"

namespace danwa {

/// Whether there is text that has not been parsed.
inline bool lacks_tree(const Document& document) {
  return document.rst.empty() && (!document.edus.empty() || !document.paragraphs.empty());
}

inline void require_tree(const Document& document) {
  if (lacks_tree(document)) throw InputError("the document has no tree; parse it first");
}

}  // namespace danwa
