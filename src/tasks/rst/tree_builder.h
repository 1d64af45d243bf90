#pragma once

#include "danwa/parser.h"
#include "structure/split_decoders.h"
#include "tasks/rst/segmentation.h"

namespace danwa::rst {

/// The most units that are decoded at once. It keeps time linear, and spans within the lengths seen in
/// training.
inline constexpr int block_limit = 320;

struct TreeOptions {
  Decoder decoder = Decoder::mbr;
  std::span<const int> labels = {};  ///< The indices of those that may be given; at least one.
  int top_k = 0;                     ///< How many of its likeliest labels each node lists.
  int limit = block_limit;
};

/// Scores a few splits at a time, so that memory does not grow with their number.
SplitScorer in_batches(SplitScorer scorer);

/// All the EDUs, each having seen the others.
Units units_of(const Network& network, const Segmentation& text);

/// The inner nodes of the tree over the EDUs; see split_decoders.h for `depths`. A longer text than `limit`
/// is cut into blocks, which are parsed in parallel, and then the blocks' roots are parsed likewise.
std::vector<LabelledSplit> build_tree(const Network& network, const Segmentation& text,
                                      std::span<const int> depths, const TreeOptions& options,
                                      Threads& threads);

}  // namespace danwa::rst
