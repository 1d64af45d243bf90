#pragma once

#include <optional>
#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// A binary node that joins units [start, cut) and [cut, end).
struct Split {
  int start = 0;
  int cut = 0;
  int end = 0;

  auto operator<=>(const Split&) const = default;
};

enum class Nuclearity { ns, sn, nn };

/// How a binary node joins its children: the relation is that of the child that is not "span".
struct Label {
  Nuclearity nuclearity = Nuclearity::nn;
  std::string relation;

  auto operator<=>(const Label&) const = default;
};

/// "NS", "SN" or "NN".
const char* name_of(Nuclearity nuclearity);

struct LabelledSplit {
  Split split;
  Label label;
  std::optional<float> span_probability = {};
  std::optional<float> label_probability = {};
  std::vector<LabelChoice> choices = {};
};

/// The inner nodes of a tree whose nodes all have two children or none, in preorder.
std::vector<LabelledSplit> splits_of(const RstTree& binary);

/// The tree over `edus` EDUs with these `edus - 1` inner nodes, given in any order.
RstTree tree_of(std::vector<LabelledSplit> splits, int edus);

}  // namespace danwa
