#pragma once

#include <vector>

#include "danwa/chunk.h"
#include "tasks/chunk/pieces.h"

namespace danwa::chunking {

/// The chunks of a document that has a tree. Each is measured once more as a whole, so the limit holds even
/// for a measure that does not add up over pieces.
std::vector<Chunk> lay_out(const Document& document, const Limit& limit, int overlap);

}  // namespace danwa::chunking
