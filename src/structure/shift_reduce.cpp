#include "structure/shift_reduce.h"

#include <algorithm>
#include <map>

namespace danwa {
namespace {

template <class Reduces>
void run_shift_reduce(int units, Reduces reduces) {
  std::vector<int> starts;  // Of the stack's items.
  for (int end = 1; end <= units; ++end) {
    starts.push_back(end - 1);
    while (starts.size() > 1 && reduces(Split{starts[starts.size() - 2], starts.back(), end}))
      starts.pop_back();
  }
}

}  // namespace

std::vector<Split> decode_shift_reduce(std::span<const int> depths, const SplitScorer& scorer) {
  const int units = static_cast<int>(depths.size()) - 1;
  std::vector<Split> tree;
  run_shift_reduce(units, [&](Split state) {
    const bool wanted = scorer({&state, 1})[0] > 0;
    // A deeper boundary must be joined before a shallower one, as an operator that binds more tightly is.
    const int next = state.end == units ? -1 : depths[state.end];
    const bool reduces = depths[state.cut] == next ? wanted : depths[state.cut] > next;
    if (reduces) tree.push_back(state);
    return reduces;
  });
  return tree;
}

std::vector<Transition> oracle_transitions(std::span<const LabelledSplit> nodes, int units) {
  std::map<Split, int> numbers;
  for (int i = 0; i < std::ssize(nodes); ++i) numbers[nodes[i].split] = i;
  std::vector<Transition> transitions;
  run_shift_reduce(units, [&](Split state) {
    const auto found = numbers.find(state);
    transitions.push_back({state, found == numbers.end() ? -1 : found->second});
    return found != numbers.end();
  });
  return transitions;
}

}  // namespace danwa
