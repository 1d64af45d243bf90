#pragma once

#include <span>
#include <vector>

// What the operations take besides tensors.

namespace danwa::nn {

enum class Activation { none, gelu, relu, silu, sigmoid, tanh };

/// Rows [start, end).
struct Range {
  int start = 0;
  int end = 0;

  int size() const { return end - start; }
  bool operator==(const Range&) const = default;
};

/// first, first + 1, ..., end - 1.
std::vector<int> indices(int first, int end);

/// For each element between the first and the last bound, the number of its range.
std::vector<int> owners(std::span<const int> bounds);

struct Heads {
  int count = 1;
  int width = 16;    ///< A multiple of 16.
  int keys = count;  ///< The heads of the keys and values; each serves an equal run of the queries'.
};

/// Keys and the only queries that attend to them.
struct AttentionGroup {
  Range queries;
  Range keys;
  bool masked = false;  ///< Some of the queries do not see some of the keys.
};

/// The smallest groups into which Backend::attention() falls apart.
std::vector<AttentionGroup> groups_of(std::span<const Range> seen_by);

/// Sequences of rows as a recurrent network takes them: the first row of each, then the second, and so on.
struct Steps {
  /// A sequence for each range of `bounds`, which start at 0.
  Steps(std::span<const int> bounds, bool backward);

  int count() const { return static_cast<int>(starts.size()) - 1; }
  /// How many sequences take part in a step. They are the first of `order`.
  int size(int step) const { return starts[step + 1] - starts[step]; }

  std::vector<int> order;   ///< The sequences, longest first.
  std::vector<int> rows;    ///< Step by step.
  std::vector<int> starts;  ///< Of each step in `rows`, and then its end.
};

/// A row of a recurrent network takes these columns of an earlier row's state.
struct Link {
  int from = 0;
  int to = 0;
  Range columns;
};

}  // namespace danwa::nn
