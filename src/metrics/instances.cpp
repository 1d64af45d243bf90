#include "metrics/instances.h"

#include "doc/tree.h"

namespace danwa {

std::vector<RelationInstance> relation_instances(const RstTree& tree) {
  using Kind = RelationInstance::Kind;
  const int count = static_cast<int>(tree.nodes.size());
  // For each node, the latest of its nuclei so far, starting with its first.
  std::vector<int> nucleus_of(count, no_parent);
  for (int index = count - 1; index >= 0; --index) {
    if (tree.nodes[index].role == Role::nucleus) nucleus_of[tree.nodes[index].parent] = index;
  }
  std::vector<RelationInstance> instances;
  std::vector<int> instance_of(count, -1);
  for (int index = 0; index < count; ++index) {
    const RstNode& node = tree.nodes[index];
    if (node.role == Role::root || nucleus_of[node.parent] == index) continue;
    const int target = nucleus_of[node.parent];
    const Kind kind = node.role == Role::nucleus ? Kind::nn : target < index ? Kind::ns : Kind::sn;
    instance_of[index] = static_cast<int>(instances.size());
    instances.push_back({node.relation, kind, index, target});
    if (instance_of[target] < 0 && (kind == Kind::nn || !is_member(tree.nodes[target]))) {
      instance_of[target] = instance_of[index];
    }
    if (kind == Kind::nn) nucleus_of[node.parent] = index;
  }
  const std::size_t first_secondary = instances.size();
  for (const SecondaryEdge& edge : tree.secondary_edges) {
    instances.push_back({edge.relation, Kind::secondary, edge.source, edge.target});
  }
  for (const Signal& signal : tree.signals) {
    if (signal.secondary) {
      instances[first_secondary + signal.source].signals.push_back(&signal);
    } else if (instance_of[signal.source] >= 0) {
      instances[instance_of[signal.source]].signals.push_back(&signal);
    }
  }
  return instances;
}

}  // namespace danwa
