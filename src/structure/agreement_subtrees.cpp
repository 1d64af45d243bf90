#include "structure/agreement_subtrees.h"

#include <xxhash.h>

#include <array>

#include "base/characters.h"
#include "doc/splits.h"

namespace danwa {

Joins joins_of(const RstTree& binary) {
  Joins joins(binary.empty() ? 0 : binary.nodes.back().last, no_join);
  for (const LabelledSplit& node : splits_of(binary)) {
    const std::array shape = {node.split.start, node.split.end, static_cast<int>(node.label.nuclearity)};
    const std::string relation = lower_case(node.label.relation);
    const std::uint64_t seed = XXH3_64bits(shape.data(), sizeof shape);
    joins[node.split.cut - 1] = XXH3_64bits_withSeed(relation.data(), relation.size(), seed) | 1U;
  }
  return joins;
}

void keep_shared(Joins& joins, const Joins& other) {
  for (std::size_t cut = 0; cut < joins.size(); ++cut) {
    if (joins[cut] != other.at(cut)) joins[cut] = no_join;
  }
}

std::vector<int> agreement_subtrees(const RstTree& binary, const Joins& shared, int fewest, int most) {
  // A node's subtree is agreed if no boundary inside it is disputed.
  std::vector<int> disputed_before(shared.size() + 1);
  for (std::size_t cut = 0; cut < shared.size(); ++cut)
    disputed_before[cut + 1] = disputed_before[cut] + (shared[cut] == no_join);
  std::vector<int> found;
  for (int index = 0; index < std::ssize(binary.nodes);) {
    const RstNode& node = binary.nodes[index];
    const int size = node.last - node.first + 1;
    const bool taken =
        size >= fewest && size <= most && disputed_before[node.first] == disputed_before[node.last];
    if (taken) found.push_back(index);
    index += taken ? 2 * size - 1 : 1;
  }
  return found;
}

}  // namespace danwa
