#include "metrics/agreement.h"

#include <algorithm>

#include "metrics/parseval.h"

namespace danwa {

void Agreement::add_segmentation(const Alignment& alignment) {
  const Boundaries& one = alignment.gold.words;
  const Boundaries& other = alignment.predicted.words;
  const std::int64_t gaps =
      std::ssize(one) + std::ssize(other) - std::ssize(shared_boundaries(one, other)) - 2;
  const Counts counts = count_boundaries(alignment);
  boundaries[{"yes", "yes"}] += counts.matched;
  boundaries[{"yes", "no"}] += counts.gold - counts.matched;
  boundaries[{"no", "yes"}] += counts.predicted - counts.matched;
  boundaries[{"no", "no"}] +=
      std::max<std::int64_t>(gaps - counts.gold - counts.predicted + counts.matched, 0);
}

void Agreement::add_trees(const Alignment& alignment, Brackets gold, Brackets predicted) {
  const Boundaries common = shared_boundaries(alignment.gold.units, alignment.predicted.units);
  const auto is_unshared = [&](const Bracket& bracket) {
    const auto start = std::ranges::lower_bound(common, bracket.place.start);
    const auto end = std::ranges::lower_bound(common, bracket.place.end);
    return *start != bracket.place.start || *end != bracket.place.end || end - start < 2;
  };
  std::erase_if(gold, is_unshared);
  std::erase_if(predicted, is_unshared);
  for_each_place(gold, predicted, [&](const Bracket* one, const Bracket* other) {
    shared.add(one, other);
    if (!one || !other) return;
    ++nuclearity[{std::string(one->nuclearity), std::string(other->nuclearity)}];
    ++relation[{one->relation, other->relation}];
  });
}

}  // namespace danwa
