#include "nn/shapes.h"

#include <algorithm>
#include <numeric>

namespace danwa::nn {

std::vector<int> indices(int first, int end) {
  std::vector<int> all(end - first);
  std::iota(all.begin(), all.end(), first);
  return all;
}

std::vector<int> owners(std::span<const int> bounds) {
  std::vector<int> all;
  for (std::size_t i = 1; i < bounds.size(); ++i) all.resize(bounds[i] - bounds[0], static_cast<int>(i - 1));
  return all;
}

std::vector<AttentionGroup> groups_of(std::span<const Range> seen_by) {
  std::vector<AttentionGroup> groups;
  for (int key = 0; key < std::ssize(seen_by); ++key) {
    const Range queries = seen_by[key];
    if (groups.empty() || queries.start >= groups.back().queries.end) groups.push_back({queries, {key, key}});
    AttentionGroup& group = groups.back();
    group.masked |= queries != group.queries;
    group.queries.end = std::max(group.queries.end, queries.end);
    ++group.keys.end;
  }
  return groups;
}

Steps::Steps(std::span<const int> bounds, bool backward)
    : order(indices(0, static_cast<int>(bounds.size()) - 1)), starts{0} {
  const auto length = [&](int sequence) { return bounds[sequence + 1] - bounds[sequence]; };
  std::ranges::stable_sort(order, std::greater(), length);
  for (int step = 0; std::ssize(rows) < bounds.back(); ++step) {
    for (const int sequence : order) {
      if (length(sequence) <= step) break;
      rows.push_back(backward ? bounds[sequence + 1] - 1 - step : bounds[sequence] + step);
    }
    starts.push_back(static_cast<int>(rows.size()));
  }
}

}  // namespace danwa::nn
