#include "metrics/parseval.h"

#include <algorithm>

#include "doc/splits.h"
#include "metrics/alignment.h"

namespace danwa {

ParsevalCounts& ParsevalCounts::operator+=(const ParsevalCounts& other) {
  segmentation += other.segmentation;
  span += other.span;
  nuclearity += other.nuclearity;
  relation += other.relation;
  full += other.full;
  return *this;
}

ParsevalCounts parseval(const Document& gold, const Document& predicted) {
  const auto [left, right] = align(gold, predicted);
  ParsevalCounts counts;
  for (std::size_t edu = 1; edu < gold.edus.size(); ++edu) {
    counts.segmentation.matched += std::ranges::binary_search(right, left[edu]);
    ++counts.segmentation.gold;
  }
  counts.segmentation.predicted = std::max<std::int64_t>(std::ssize(predicted.edus) - 1, 0);
  const auto expected = splits_of(gold.rst);
  const auto found = splits_of(predicted.rst);
  counts.span = counts.nuclearity = counts.relation =
      counts.full = {0, std::ssize(expected), std::ssize(found)};
  const auto place = [](const Boundaries& at, Split split) {
    return std::pair(at[split.start], ~at[split.end]);
  };
  auto other = found.begin();
  for (const LabelledSplit& one : expected) {
    while (other != found.end() && place(right, other->split) < place(left, one.split)) ++other;
    if (other == found.end() || place(right, other->split) != place(left, one.split)) continue;
    ++counts.span.matched;
    counts.nuclearity.matched += one.label.nuclearity == other->label.nuclearity;
    counts.relation.matched += one.label.relation == other->label.relation;
    counts.full.matched += one.label == other->label;
    ++other;
  }
  return counts;
}

}  // namespace danwa
