#pragma once

#include <span>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// A way to attach a word: to another, or with `no_head` as the root.
struct Arc {
  int dependent = 0;
  int head = no_head;
  float score = 0;
};

/// The head of each of `words` words in the tree of these arcs that has the fewest roots and, of such trees,
/// the highest score. Each word must have an arc with `no_head`. A score that is not finite counts as 0. It
/// is Chu-Liu and Edmonds' algorithm as Tarjan 1977 has it: n arcs take O(n log² n) time and O(n) memory.
std::vector<int> best_spanning_tree(int words, std::span<const Arc> arcs);

}  // namespace danwa
