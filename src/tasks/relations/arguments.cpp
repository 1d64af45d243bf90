#include "tasks/relations/arguments.h"

#include <limits>
#include <vector>

namespace danwa::relations {

std::optional<std::array<nn::Range, 2>> best_arguments(std::span<const float> scores) {
  const int units = static_cast<int>(scores.size()) / 4;
  std::optional<std::array<nn::Range, 2>> best;
  float most = -std::numeric_limits<float>::infinity();
  // Each order in which the four ends may come, and how far each must lie after the one before.
  struct Order {
    std::array<int, 4> ends;
    std::array<int, 4> gaps;
  };
  for (const auto& [ends, gaps] : {Order{{0, 1, 2, 3}, {0, 0, 1, 0}}, Order{{2, 3, 0, 1}, {0, 0, 1, 0}},
                                   Order{{0, 2, 3, 1}, {0, 1, 0, 1}}, Order{{2, 0, 1, 3}, {0, 1, 0, 1}}}) {
    // For each unit, the best places up to it of the ends so far.
    struct Placing {
      float score = 0;
      std::array<int, 4> places = {};
    };
    std::vector<std::optional<Placing>> upto(units, Placing());
    for (int k = 0; k < 4; ++k) {
      std::vector<std::optional<Placing>> next(units);
      for (int unit = gaps[k]; unit < units; ++unit) {
        if (unit > 0) next[unit] = next[unit - 1];
        std::optional<Placing> here = upto[unit - gaps[k]];
        if (!here) continue;
        here->score += scores[4 * unit + ends[k]];
        here->places[ends[k]] = unit;
        if (!next[unit] || here->score > next[unit]->score) next[unit] = here;
      }
      upto = std::move(next);
    }
    if (upto.empty() || !upto.back() || (best && upto.back()->score <= most)) continue;
    const auto& [score, places] = *upto.back();
    most = score;
    best = {{{places[0], places[1] + 1}, {places[2], places[3] + 1}}};
  }
  return best;
}

}  // namespace danwa::relations
