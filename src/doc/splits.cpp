#include "doc/splits.h"

#include <algorithm>

namespace danwa {

const char* name_of(Nuclearity nuclearity) {
  return nuclearity == Nuclearity::ns ? "NS" : nuclearity == Nuclearity::sn ? "SN" : "NN";
}

std::vector<LabelledSplit> splits_of(const RstTree& binary) {
  std::vector<LabelledSplit> splits;
  for (std::size_t index = 0; index < binary.nodes.size(); ++index) {
    const RstNode& node = binary.nodes[index];
    if (node.first == node.last) continue;
    const RstNode& left = binary.nodes.at(index + 1);
    const RstNode& right = binary.nodes.at(index + 2 * (left.last - left.first + 1));
    const Nuclearity nuclearity = left.role == Role::satellite    ? Nuclearity::sn
                                  : right.role == Role::satellite ? Nuclearity::ns
                                                                  : Nuclearity::nn;
    splits.push_back({{node.first, right.first, node.last + 1},
                      {nuclearity, nuclearity == Nuclearity::ns ? right.relation : left.relation},
                      node.span_probability,
                      left.label_probability});
  }
  return splits;
}

RstTree tree_of(std::vector<LabelledSplit> splits, int edus) {
  RstTree tree;
  if (edus == 0) return tree;
  std::ranges::sort(splits, {}, [](const auto& s) { return std::pair(s.split.start, -s.split.end); });
  // A binary subtree over n EDUs has 2n - 1 nodes, so each child's place in preorder is known.
  tree.nodes.resize(2 * edus - 1);
  tree.nodes[0].last = edus - 1;
  auto next = splits.begin();
  for (int index = 0; index < static_cast<int>(tree.nodes.size()); ++index) {
    RstNode& node = tree.nodes[index];
    if (node.first == node.last) continue;
    auto& [split, label, span_probability, label_probability, choices] = *next++;
    node.labels = std::move(choices);
    if (index > 0) node.span_probability = span_probability;
    const auto child = [&, &label = label, sure = label_probability](int first, int end, Nuclearity outside) {
      const bool satellite = label.nuclearity == outside;
      return RstNode{first,
                     end - 1,
                     index,
                     satellite ? Role::satellite : Role::nucleus,
                     satellite || label.nuclearity == Nuclearity::nn ? label.relation : "span",
                     sure ? std::optional(1.0F) : std::nullopt,
                     sure};
    };
    tree.nodes[index + 1] = child(split.start, split.cut, Nuclearity::sn);
    tree.nodes[index + 2 * (split.cut - split.start)] = child(split.cut, split.end, Nuclearity::ns);
  }
  return tree;
}

}  // namespace danwa
