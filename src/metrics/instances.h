#pragma once

#include <string_view>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// One use of a relation. It points into the tree.
struct RelationInstance {
  enum class Kind { ns, sn, nn, secondary };

  std::string_view relation;
  Kind kind = Kind::nn;
  int source = 0;  ///< A node: the satellite, the later nucleus, or where the secondary edge starts.
  int target = 0;  ///< The nucleus, the nucleus before, or where the secondary edge ends.
  std::vector<const Signal*> signals = {};
};

/// One for each satellite, each nucleus after a node's first, and each secondary edge, so binarising changes
/// no count. A signal on a first nucleus goes with the second.
std::vector<RelationInstance> relation_instances(const RstTree& tree);

}  // namespace danwa
