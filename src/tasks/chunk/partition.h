#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace danwa::chunking {

/// A piece of text on a scale of sizes: a chunk from piece `i` to piece `j` measures `j.to - i.from`.
struct Extent {
  std::int64_t from = 0;
  std::int64_t to = 0;
  double cut_cost = 0;  ///< Of starting a chunk here.
  /// What a chunk that starts here repeats. It counts against the limit, but does not make up for a crumb.
  std::int64_t repeated = 0;
};

/// What a chunk of this size costs, beside its cut. It is convex, and steep for crumbs.
double size_cost(std::int64_t size, std::int64_t limit);

/// The first piece of each chunk in the cheapest partition. Only a chunk of one piece may exceed the limit.
/// It takes O(n log n) time whatever the limit, which is positive.
std::vector<int> partition(std::span<const Extent> pieces, std::int64_t limit);

}  // namespace danwa::chunking
