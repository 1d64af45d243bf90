#include "metrics/parseval.h"

#include <algorithm>

#include "structure/binarise.h"

namespace danwa {

ParsevalCounts& ParsevalCounts::operator+=(const ParsevalCounts& other) {
  BracketCounts::operator+=(other);
  segmentation += other.segmentation;
  return *this;
}

Counts count_boundaries(const Alignment& alignment) {
  const auto inner = [](const Boundaries& all) { return std::max<std::int64_t>(std::ssize(all) - 2, 0); };
  const auto& [gold, predicted] = alignment;
  return {inner(shared_boundaries(gold.units, predicted.units)), inner(gold.units), inner(predicted.units)};
}

ParsevalCounts parseval(const Document& gold, const Document& predicted) {
  const Alignment alignment = align(gold, predicted);
  return {count_brackets(split_brackets(binarise(gold.rst), alignment.gold.units),
                         split_brackets(binarise(predicted.rst), alignment.predicted.units)),
          count_boundaries(alignment)};
}

}  // namespace danwa
