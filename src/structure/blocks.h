#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/threads.h"
#include "danwa/document.h"

namespace danwa {

/// For each boundary between the document's EDUs, its edges included, how many sections have it inside. A
/// section runs from a heading to the next one of its level or above. See split_decoders.h for the use.
std::vector<int> section_depths(const Document& document);

/// Picks the strongest of two or more boundaries that lie near each other.
using CutChooser = std::function<int(std::span<const int> cuts)>;

/// Bounds that divide the units into blocks of at most `limit`, none of which crosses a required span. Each
/// range is halved at the boundary that `choose` picks from those near its middle.
std::vector<int> block_bounds(std::span<const int> depths, int limit, const CutChooser& choose,
                              Threads& threads);

}  // namespace danwa
