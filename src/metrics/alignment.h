#pragma once

#include <cstddef>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// Where each unit starts, then where the last one ends, in bytes of the units' text without spaces and
/// markup. On that scale a tokenised treebank and a parse of the raw text can be compared.
using Boundaries = std::vector<std::size_t>;

struct Positions {
  Boundaries units = {0};
  Boundaries words = {0};  ///< The runs of characters between spaces and ends of units.
};

struct Alignment {
  Positions gold;
  Positions predicted;
};

/// The pieces into which one layer cuts a document.
struct Units {
  const Document& document;
  const std::vector<Span>& spans;
  const char* name;  ///< What a message calls one.
};

/// Throws InputError, quoting both sides, if their texts differ in more than spaces, markup and Unicode
/// composition.
Alignment align(const Units& gold, const Units& predicted);

/// The same for EDUs.
Alignment align(const Document& gold, const Document& predicted);

/// The boundaries that both have.
Boundaries shared_boundaries(const Boundaries& one, const Boundaries& other);

}  // namespace danwa
