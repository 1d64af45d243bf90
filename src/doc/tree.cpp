#include "doc/tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "danwa/error.h"

namespace danwa {
namespace {

constexpr int dropped = -1;

// The range of a group before its leaves are known. It is empty, and grows by min and max.
void clear_range(RstNode& node) {
  node.first = std::numeric_limits<int>::max();
  node.last = -1;
}

bool has_range(const RstNode& node) { return node.first <= node.last; }

// Sets the range of every group, from the leaves up.
void measure(RstTree& tree, const Children& children, const NodeFault& fail) {
  std::vector<int> order(children.roots().begin(), children.roots().end());
  for (std::size_t at = 0; at < order.size();) {
    for (const int child : children.of(order[at++])) order.push_back(child);
  }
  if (order.size() < tree.nodes.size()) {
    std::vector<bool> seen(tree.nodes.size());
    for (const int node : order) seen[node] = true;
    int node = static_cast<int>(std::find(seen.begin(), seen.end(), false) - seen.begin());
    for (; !seen[node]; node = tree.nodes[node].parent) seen[node] = true;
    fail(node, "is its own ancestor; break the cycle of parents");
  }
  std::vector<int> leaves(tree.nodes.size());
  for (auto index = order.rbegin(); index != order.rend(); ++index) {
    const RstNode& node = tree.nodes[*index];
    if (!has_range(node)) continue;
    if (children.of(*index).empty()) leaves[*index] = 1;
    if (leaves[*index] != node.last - node.first + 1) {
      fail(*index, fmt::format("joins EDUs {} and {} but not all between them; attach those below it too",
                               node.first + 1, node.last + 1));
    }
    if (node.parent == no_parent) continue;
    RstNode& parent = tree.nodes[node.parent];
    parent.first = std::min(parent.first, node.first);
    parent.last = std::max(parent.last, node.last);
    leaves[node.parent] += leaves[*index];
  }
}

void renumber_marks(RstTree& tree, const std::vector<int>& place, const NodeFault& fail) {
  const auto follow = [&](int& node) {
    if (place[node] == dropped) fail(node, "has a signal or secondary edge but no text; remove either");
    node = place[node];
  };
  for (SecondaryEdge& edge : tree.secondary_edges) {
    follow(edge.source);
    follow(edge.target);
  }
  for (Signal& signal : tree.signals) {
    if (!signal.secondary) follow(signal.source);
  }
}

}  // namespace

Children::Children(const RstTree& tree) : starts_(tree.nodes.size() + 3), children_(tree.nodes.size()) {
  for (const RstNode& node : tree.nodes) ++starts_[node.parent + 3];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (int index = 0; index < std::ssize(tree.nodes); ++index) {
    children_[starts_[tree.nodes[index].parent + 2]++] = index;
  }
}

std::vector<int> leaves_of(const RstTree& tree) {
  std::vector<int> leaves;
  for (int index = 0; index < std::ssize(tree.nodes); ++index) {
    if (is_leaf(tree.nodes[index])) leaves.push_back(index);
  }
  return leaves;
}

std::vector<int> heads_of(const RstTree& tree) {
  std::vector<int> heads(tree.nodes.size());
  for (std::size_t index = heads.size(); index-- > 0;) {
    const RstNode& node = tree.nodes[index];
    if (is_leaf(node)) heads[index] = node.first;
    if (node.role == Role::nucleus) heads[node.parent] = heads[index];
  }
  return heads;
}

TreeBuilder::TreeBuilder(RstTree tree) : tree_(std::move(tree)) {
  for (RstNode& node : tree_.nodes) {
    if (!is_leaf(node)) clear_range(node);
  }
}

int TreeBuilder::add_leaf(int edu) {
  tree_.nodes.push_back({.first = edu, .last = edu});
  return static_cast<int>(tree_.nodes.size()) - 1;
}

int TreeBuilder::add_group() {
  const int group = add_leaf(0);
  clear_range(tree_.nodes[group]);
  return group;
}

void TreeBuilder::attach(int child, int parent, Role role, std::string relation) {
  RstNode& node = tree_.nodes[child];
  node.parent = parent;
  node.role = role;
  node.relation = std::move(relation);
}

int TreeBuilder::wrap(int node) {
  const int group = add_group();
  RstNode& inner = tree_.nodes[node];
  attach(group, inner.parent, inner.role, std::move(inner.relation));
  attach(node, group, Role::nucleus, span_relation);
  return group;
}

RstTree TreeBuilder::build(const NodeFault& fail) && {
  const NodeFault report = [&](int node, const std::string& fault) {
    if (fail) fail(node, fault);
    throw InputError(fmt::format("node {} {}", node, fault));
  };
  const Children children(tree_);
  measure(tree_, children, report);

  std::vector<RstNode> draft = std::exchange(tree_.nodes, {});
  std::vector<int> place(draft.size(), dropped);
  std::vector<int> origin;
  std::vector<int> pending;
  const auto push_children = [&](int parent) {
    const auto before = std::ssize(pending);
    for (const int child : children.of(parent)) {
      if (has_range(draft[child])) pending.push_back(child);
    }
    std::sort(pending.begin() + before, pending.end(),
              [&](int left, int right) { return draft[left].first > draft[right].first; });
  };
  tree_.nodes.reserve(draft.size());
  for (push_children(no_parent); !pending.empty();) {
    const int index = pending.back();
    pending.pop_back();
    push_children(index);
    RstNode& node = draft[index];
    if (node.parent != no_parent) node.parent = place[node.parent];
    const RstNode* parent = node.parent == no_parent ? nullptr : &tree_.nodes[node.parent];
    if (parent != nullptr && parent->first == node.first && parent->last == node.last) {
      if (node.role == Role::satellite) report(index, "is a satellite without a nucleus; give it one");
      place[index] = node.parent;
      continue;
    }
    place[index] = static_cast<int>(tree_.nodes.size());
    origin.push_back(index);
    tree_.nodes.push_back(std::move(node));
  }
  check_roles(tree_, [&](int node, const std::string& fault) { report(origin[node], fault); });
  renumber_marks(tree_, place, report);
  return std::move(tree_);
}

std::optional<RstTree> unmixed(const RstTree& tree) {
  const Children children(tree);
  std::optional<TreeBuilder> builder;
  const auto member = [&](int child) { return is_member(tree.nodes[child]); };
  for (int index = 0; index < std::ssize(tree.nodes); ++index) {
    const std::span<const int> all = children.of(index);
    if (std::ranges::all_of(all, member) || std::ranges::none_of(all, member)) continue;
    if (!builder) builder.emplace(tree);
    const int group = builder->add_group();
    builder->attach(group, index, Role::nucleus, span_relation);
    const auto end = std::find_if(all.rbegin(), all.rend(), member).base();
    int holder = group;
    for (auto child = std::ranges::find_if(all, member); child != end; ++child) {
      builder->draft().nodes[*child].parent = member(*child) ? group : holder;
      if (member(*child)) holder = builder->wrap(*child);
    }
  }
  return builder ? std::optional(std::move(*builder).build()) : std::nullopt;
}

void check_roles(const RstTree& tree, const NodeFault& fail) {
  std::vector<int> nuclei(tree.nodes.size());
  for (const RstNode& node : tree.nodes) {
    if (node.role == Role::nucleus && node.parent != no_parent) ++nuclei[node.parent];
  }
  for (int index = 0; index < std::ssize(tree.nodes); ++index) {
    const RstNode& node = tree.nodes[index];
    if (!is_leaf(node) && nuclei[index] == 0) fail(index, "has no nucleus; make one of its children one");
    if (node.parent == no_parent) {
      if (node.role != Role::root || !node.relation.empty()) {
        fail(index, "has no parent; make it a root, without a relation");
      }
    } else if (node.role == Role::root) {
      fail(index, "is a root with a parent; make it a nucleus or a satellite");
    } else if (node.role == Role::nucleus && nuclei[node.parent] == 1) {
      if (is_member(node)) fail(index, "is the only nucleus of its parent; give it the relation \"span\"");
    } else if (node.relation.empty() || node.relation == span_relation) {
      fail(index, node.role == Role::satellite ? "is a satellite without a relation; name one"
                                               : "is one of several nuclei but has no relation; name one");
    }
  }
}

}  // namespace danwa
