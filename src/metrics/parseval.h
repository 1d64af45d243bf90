#pragma once

#include "danwa/document.h"
#include "metrics/alignment.h"
#include "metrics/brackets.h"

namespace danwa {

struct ParsevalCounts : BracketCounts {
  Counts segmentation;

  ParsevalCounts& operator+=(const ParsevalCounts& other);
  bool operator==(const ParsevalCounts&) const = default;
};

/// EDU starts, without the document's first.
Counts count_boundaries(const Alignment& alignment);

/// Segmentation and standard Parseval of the binarised trees. A bracket is the range of non-space characters
/// that it covers, so the two may be tokenised and segmented differently. Throws InputError if the texts
/// differ.
ParsevalCounts parseval(const Document& gold, const Document& predicted);

}  // namespace danwa
