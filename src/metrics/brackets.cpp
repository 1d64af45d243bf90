#include "metrics/brackets.h"

#include "doc/splits.h"

namespace danwa {

Brackets split_brackets(const RstTree& binary, const Boundaries& edus) {
  Brackets brackets;
  for (LabelledSplit& node : splits_of(binary)) {
    brackets.push_back({{edus[node.split.start], edus[node.split.end]},
                        node.split.end - node.split.start,
                        name_of(node.label.nuclearity),
                        std::move(node.label.relation)});
  }
  return brackets;
}

Brackets node_brackets(const RstTree& binary, const Boundaries& edus) {
  Brackets brackets;
  for (const RstNode& node : binary.nodes) {
    if (node.role == Role::root) continue;
    brackets.push_back({{edus[node.first], edus[node.last + 1]},
                        node.last - node.first + 1,
                        node.role == Role::nucleus ? "N" : "S",
                        node.relation});
  }
  return brackets;
}

void BracketCounts::add(const Bracket* gold, const Bracket* predicted) {
  const bool both = gold && predicted;
  const bool same_nuclearity = both && gold->nuclearity == predicted->nuclearity;
  const bool same_relation = both && gold->relation == predicted->relation;
  const auto one = [&](bool matched) { return Counts{matched, gold != nullptr, predicted != nullptr}; };
  *this += {one(both), one(same_nuclearity), one(same_relation), one(same_nuclearity && same_relation)};
}

BracketCounts& BracketCounts::operator+=(const BracketCounts& other) {
  span += other.span;
  nuclearity += other.nuclearity;
  relation += other.relation;
  full += other.full;
  return *this;
}

BracketCounts count_brackets(const Brackets& gold, const Brackets& predicted) {
  BracketCounts counts;
  for_each_place(gold, predicted,
                 [&](const Bracket* left, const Bracket* right) { counts.add(left, right); });
  return counts;
}

}  // namespace danwa
