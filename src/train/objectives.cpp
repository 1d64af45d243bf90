#include "train/objectives.h"

#include <array>

#include "train/reading_objective.h"
#include "train/rst_objective.h"
#include "train/syntax_objective.h"

namespace danwa::train {

std::unique_ptr<Objective> make_objective(Recipe& recipe) {
  constexpr std::array makers = {make_rst_objective, make_syntax_objective, make_reading_objective};
  return makers[recipe.pick<int>("task", {"rst", "syntax", "reading"})](recipe);
}

}  // namespace danwa::train
