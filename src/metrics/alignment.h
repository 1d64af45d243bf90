#pragma once

#include <cstddef>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// Where each unit starts, then where the last one ends, in bytes of the EDUs' text without spaces and
/// markup. On that scale a tokenised treebank and a parse of the raw text can be compared.
using Boundaries = std::vector<std::size_t>;

struct Positions {
  Boundaries edus = {0};
  Boundaries words = {0};
};

struct Alignment {
  Positions gold;
  Positions predicted;
};

/// Throws InputError, quoting both sides, if the documents' EDUs differ in more than spaces, markup and
/// Unicode composition.
Alignment align(const Document& gold, const Document& predicted);

/// The boundaries that both have.
Boundaries shared_boundaries(const Boundaries& one, const Boundaries& other);

}  // namespace danwa
