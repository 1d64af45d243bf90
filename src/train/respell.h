#pragma once

#include "danwa/document.h"

namespace danwa::train {

// A document's text as other people would have typed it. Its paragraphs, sentences, EDUs and tree are kept.

Document lower_cased(const Document& document);

/// With spaces round punctuation, as in a tokenised treebank.
Document with_spaced_punctuation(const Document& document);

/// The reverse: without the spaces that tokenising put round punctuation and between ideographs.
Document detokenised(const Document& document);

}  // namespace danwa::train
