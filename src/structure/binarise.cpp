#include "structure/binarise.h"

#include <algorithm>

#include "doc/tree.h"

namespace danwa {
namespace {

// Joins `nucleus` with each satellite in turn, and returns the group over them all.
int join_satellites(TreeBuilder& builder, int nucleus, const auto& begin, const auto& end) {
  for (auto satellite = begin; satellite != end; ++satellite) {
    nucleus = builder.wrap(nucleus);
    builder.draft().nodes[*satellite].parent = nucleus;
  }
  return nucleus;
}

// Joins children that begin and end with a nucleus. A satellite among them goes with the nucleus before it.
int join_nuclei(TreeBuilder& builder, const RstTree& tree, std::span<const int> children) {
  int rest = children.back();
  for (auto end = children.end() - 1; end != children.begin();) {
    auto nucleus = end - 1;
    while (tree.nodes[*nucleus].role != Role::nucleus) --nucleus;
    const int left = join_satellites(builder, *nucleus, nucleus + 1, end);
    const int group = builder.add_group();
    builder.attach(group, tree.nodes[*nucleus].parent, Role::nucleus, tree.nodes[*nucleus].relation);
    builder.draft().nodes[left].parent = builder.draft().nodes[rest].parent = group;
    rest = group;
    end = nucleus;
  }
  return rest;
}

}  // namespace

RstTree binarise(const RstTree& tree) {
  const Children children(tree);
  TreeBuilder builder(tree);
  for (int index = 0; index < std::ssize(tree.nodes); ++index) {
    const std::span<const int> all = children.of(index);
    if (all.size() <= 2) continue;
    const auto nuclear = [&](int child) { return tree.nodes[child].role == Role::nucleus; };
    const auto first = std::find_if(all.begin(), all.end(), nuclear);
    const auto end = std::find_if(all.rbegin(), all.rend(), nuclear).base();
    int top = join_nuclei(builder, tree, {first, end});
    top = join_satellites(builder, top, std::make_reverse_iterator(first), all.rend());
    join_satellites(builder, top, end, all.end());
  }
  return std::move(builder).build();
}

RstTree flatten(const RstTree& tree) {
  const Children children(tree);
  TreeBuilder builder(tree);
  RstTree& draft = builder.draft();
  std::vector<bool> pinned(tree.nodes.size());
  for (const SecondaryEdge& edge : tree.secondary_edges) pinned[edge.source] = pinned[edge.target] = true;
  std::vector<bool> gone(tree.nodes.size());
  for (int index = 0; index < std::ssize(tree.nodes); ++index) {
    const RstNode& node = tree.nodes[index];
    if (is_leaf(node) || !is_member(node) || pinned[index] || tree.nodes[node.parent].last != node.last)
      continue;
    const auto alike = [&](int child) {
      return is_member(tree.nodes[child]) && tree.nodes[child].relation == node.relation;
    };
    if (!std::ranges::all_of(children.of(index), alike)) continue;
    for (const int child : children.of(index)) draft.nodes[child].parent = draft.nodes[index].parent;
    gone[index] = true;
  }
  // In preorder a node's first child comes next. It takes over the relation, and so its signals.
  for (Signal& signal : draft.signals) {
    if (!signal.secondary && gone[signal.source]) ++signal.source;
  }
  return std::move(builder).build();
}

}  // namespace danwa
