#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace danwa::drs {

inline constexpr int no_variable = -1;

/// A clause or triple: all that must be equal, and then its variables, numbered from 0.
struct Atom {
  std::string label;  ///< Atoms with one label have as many variables.
  std::array<int, 3> variables = {no_variable, no_variable, no_variable};
  bool symmetric = false;  ///< The last two of three variables may change places.

  auto operator<=>(const Atom&) const = default;
};

struct Mapping {
  std::vector<int> images;    ///< For each produced variable that a matched atom has, the gold one.
  std::vector<bool> matched;  ///< For each produced atom.
  int count = 0;
  int at_most = 0;  ///< Above `count` only if the search was stopped.
};

/// The one-to-one mapping of variables under which the most produced atoms are gold ones. Neither side has an
/// atom twice, or a symmetric one in both orders. The search stops after about so many `steps`.
///
/// It is branch and bound. The bound relaxes the rule that an atom needs all its pairs of variables: each
/// pair earns a share of the atom, which leaves an assignment problem, and subgradient steps move the shares
/// toward the pairs that the assignment left out.
Mapping best_mapping(std::span<const Atom> produced, std::span<const Atom> gold, std::int64_t steps);

}  // namespace danwa::drs
