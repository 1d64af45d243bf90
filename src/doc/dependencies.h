#pragma once

#include <string>
#include <vector>

#include "danwa/formats.h"
#include "doc/tree.h"

namespace danwa {

/// How an EDU hangs on another.
struct Dependency {
  int head = no_head;
  std::string relation = {};  ///< Empty without a head.
  bool multinuclear = false;
  /// How many levels of the tree lie between the head and the node that this EDU's subtree joins.
  int height = 0;

  bool operator==(const Dependency&) const = default;
};

/// One dependency for each EDU. A satellite hangs on the head of its first nucleus. A later nucleus hangs on
/// the head of the first (`li`, Li et al. 2014), on the last nuclear EDU of the one before it (`chain`), or
/// where the first does (`hirao`, Hirao et al. 2013).
std::vector<Dependency> dependencies_of(const RstTree& given, DependencyScheme scheme = DependencyScheme::li);

/// For each node, the number of levels between it and its head EDU.
std::vector<int> heights_of(const RstTree& tree);

/// A tree made from dependencies, not yet built, so that signals and secondary edges can be added.
struct DependencyTree {
  TreeBuilder builder;
  /// For each EDU the nodes that it heads, from its leaf up.
  std::vector<std::vector<int>> spines;
  /// EDUs left as roots because their dependency closes a cycle, or crosses another.
  std::vector<int> cyclic, crossing;
};

/// The heads must exist. Where heights are equal or missing, nuclei join before satellites and nearer EDUs
/// before farther ones. In the `chain` scheme, a chain of nuclei with one relation is taken for one node.
/// In `hirao`, later nuclei become satellites or roots or, where that would make dependencies cross, "joint".
DependencyTree tree_from(std::vector<Dependency> dependencies, DependencyScheme scheme);

}  // namespace danwa
