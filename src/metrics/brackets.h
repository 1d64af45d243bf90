#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "danwa/document.h"
#include "metrics/alignment.h"
#include "metrics/counts.h"

namespace danwa {

struct Bracket {
  Span place;  ///< On the scale of Boundaries.
  int edus = 0;
  std::string_view nuclearity;  ///< "NS", "SN" or "NN"; in RST-Parseval "N" or "S".
  std::string relation;
};

/// In preorder.
using Brackets = std::vector<Bracket>;

/// Standard Parseval: the inner nodes of a binary tree, each with the label that joins its children.
Brackets split_brackets(const RstTree& binary, const Boundaries& edus);

/// RST-Parseval (Marcu 2000): the nodes below the root, leaves too, each with its own role and relation.
Brackets node_brackets(const RstTree& binary, const Boundaries& edus);

/// Calls `visit(gold, predicted)` once for each place that has a bracket, with null for a side that has none.
template <class Visit>
void for_each_place(const Brackets& gold, const Brackets& predicted, Visit visit) {
  const auto precedes = [](Span one, Span other) {
    return std::pair(one.start, other.end) < std::pair(other.start, one.end);
  };
  auto left = gold.begin();
  auto right = predicted.begin();
  while (left != gold.end() || right != predicted.end()) {
    const bool both = left != gold.end() && right != predicted.end();
    const bool from_gold = both ? !precedes(right->place, left->place) : left != gold.end();
    const bool from_predicted = both ? !precedes(left->place, right->place) : right != predicted.end();
    visit(from_gold ? &*left++ : nullptr, from_predicted ? &*right++ : nullptr);
  }
}

struct BracketCounts {
  Counts span;
  Counts nuclearity;  ///< Span and nuclearity.
  Counts relation;    ///< Span and relation.
  Counts full;

  /// Counts the brackets at one place; either may be null.
  void add(const Bracket* gold, const Bracket* predicted);
  BracketCounts& operator+=(const BracketCounts& other);
  bool operator==(const BracketCounts&) const = default;
};

BracketCounts count_brackets(const Brackets& gold, const Brackets& predicted);

}  // namespace danwa
