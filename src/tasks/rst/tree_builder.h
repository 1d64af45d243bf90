#pragma once

#include "danwa/parser.h"
#include "tasks/rst/segmentation.h"

namespace danwa::rst {

/// The most units that are decoded at once. It keeps time linear, and spans within the lengths seen in
/// training.
inline constexpr int block_limit = 320;

/// The inner nodes of the tree over the EDUs; see split_decoders.h for `depths`. A longer text than `limit`
/// is cut into blocks, which are parsed in parallel, and then the blocks' roots are parsed likewise.
std::vector<LabelledSplit> build_tree(const Network& network, const Segmentation& text,
                                      std::span<const int> depths, Decoder decoder, Threads& threads,
                                      int limit = block_limit);

}  // namespace danwa::rst
