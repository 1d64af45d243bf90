#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// The relation of a nucleus that has a satellite.
inline constexpr const char* span_relation = "span";

inline bool is_leaf(const RstNode& node) { return node.first == node.last; }

/// Whether the node is one of several nuclei.
inline bool is_member(const RstNode& node) {
  return node.role == Role::nucleus && node.relation != span_relation;
}

/// Each node's children, in the order of RstTree::nodes.
class Children {
 public:
  explicit Children(const RstTree& tree);

  /// The children of `no_parent` are the roots.
  std::span<const int> of(int node) const {
    return {children_.data() + starts_[node + 1], children_.data() + starts_[node + 2]};
  }
  std::span<const int> roots() const { return of(no_parent); }

 private:
  std::vector<int> starts_;
  std::vector<int> children_;
};

/// For each EDU, the index of its leaf.
std::vector<int> leaves_of(const RstTree& tree);

/// For each node, its head EDU: the one reached by always taking the first nucleus.
std::vector<int> heads_of(const RstTree& tree);

/// Throws an error about the node with this index. `fault` reads on from the node's name: "is its own
/// ancestor; ...".
using NodeFault = std::function<void(int node, const std::string& fault)>;

/// Builds a tree from nodes in any order.
class TreeBuilder {
 public:
  TreeBuilder() = default;
  /// Starts from a finished tree, whose nodes keep their indices.
  explicit TreeBuilder(RstTree tree);

  /// Each EDU from 0 up needs one leaf. A new node is a root.
  int add_leaf(int edu);
  int add_group();
  void attach(int child, int parent, Role role, std::string relation);

  /// Puts a new group in the node's place, with the node as its "span" nucleus. Returns the group.
  int wrap(int node);

  /// The nodes so far, whose `first` and `last` only build() sets. Signals and secondary edges go here too.
  RstTree& draft() { return tree_; }

  /// The tree in preorder. A group of one child gives way to that child, and a group of none is dropped;
  /// signals and secondary edges follow their nodes. Calls `fail` for a cycle, a group with a gap, or roles
  /// that do not fit together; without one it throws InputError.
  RstTree build(const NodeFault& fail = {}) &&;

 private:
  RstTree tree_;
};

/// If some node has both several nuclei and a satellite, which dis alone can state, the tree with such nodes
/// split. A satellite between two nuclei goes with the one before it, as in binarise().
std::optional<RstTree> unmixed(const RstTree& tree);

/// Calls `fail` for the first node whose children's roles and relations do not fit together.
void check_roles(const RstTree& tree, const NodeFault& fail);

}  // namespace danwa
