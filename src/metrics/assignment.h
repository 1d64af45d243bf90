#pragma once

#include <vector>

namespace danwa {

/// A column that a row may take, and what that is worth.
struct Offer {
  int column = 0;
  double worth = 0;
};

inline constexpr int no_column = -1;

/// For each row its column or `no_column`, such that no two share one and the total worth is greatest.
/// It follows shortest augmenting paths (Jonker and Volgenant 1987) along the offers alone, so rows that
/// compete with few others cost little.
std::vector<int> best_assignment(const std::vector<std::vector<Offer>>& rows, int columns);

}  // namespace danwa
