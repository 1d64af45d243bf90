#pragma once

#include "danwa/document.h"
#include "metrics/counts.h"

namespace danwa {

struct ParsevalCounts {
  Counts segmentation;  ///< EDU starts, without the document's first.
  Counts span;
  Counts nuclearity;  ///< Span and nuclearity.
  Counts relation;    ///< Span and relation.
  Counts full;

  ParsevalCounts& operator+=(const ParsevalCounts& other);
  bool operator==(const ParsevalCounts&) const = default;
};

/// Segmentation and standard Parseval of two binary trees. A bracket is the range of non-space characters
/// that it covers, so the two may be tokenised and segmented differently. Throws InputError if the texts
/// differ.
ParsevalCounts parseval(const Document& gold, const Document& predicted);

}  // namespace danwa
