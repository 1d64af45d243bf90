#pragma once

#include "danwa/document.h"

namespace danwa {

/// The subtree of a node as a document of its own: its EDUs, the text from the first to the last, and the
/// paragraphs, sentences and markup there. Signals, secondary edges, words, entities and DRSs stay behind.
Document excerpt(const Document& document, int node);

}  // namespace danwa
