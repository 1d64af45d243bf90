#pragma once

#include <span>
#include <vector>

#include "danwa/document.h"

namespace danwa::chunking {

/// For each EDU, what a cut before it costs. `places` has
/// each EDU's start and then the text's end, in chunk limits from the text's start.
std::vector<double> cut_costs(const Document& document, std::span<const double> places);

}  // namespace danwa::chunking
