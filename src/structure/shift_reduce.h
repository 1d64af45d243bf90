#pragma once

#include "structure/split_decoders.h"

namespace danwa {

// A shift-reduce parser with two or more items on its stack is at a Split: the items are [start, cut) and
// [cut, end), and unit `end` heads the queue.

/// The inner nodes of a binary tree, in the order in which they are made, in linear time. `scorer` gives the
/// log odds of reducing. It hears of every such state in turn, also where only one action is legal. See
/// split_decoders.h for `depths`.
std::vector<Split> decode_shift_reduce(std::span<const int> depths, const SplitScorer& scorer);

struct Transition {
  Split state;
  int node = -1;  ///< The index of the node that it reduces to; -1 for a shift.
};

/// The states through which a parser makes these nodes over `units` units, as decode_shift_reduce() meets
/// them.
std::vector<Transition> oracle_transitions(std::span<const LabelledSplit> nodes, int units);

}  // namespace danwa
