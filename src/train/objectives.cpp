#include "train/objectives.h"

#include "train/rst_objective.h"
#include "train/syntax_objective.h"

namespace danwa::train {

std::unique_ptr<Objective> make_objective(Recipe& recipe) {
  const std::string task = recipe.choice("task", {"rst", "syntax"});
  return task == "syntax" ? make_syntax_objective(recipe) : make_rst_objective(recipe);
}

}  // namespace danwa::train
