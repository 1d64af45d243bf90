#pragma once

#include <memory>

#include "train/objective.h"
#include "train/recipe.h"

// The papers' parsers, which take EDUs as given.

namespace danwa::train {

std::unique_ptr<Objective> make_top_down_objective(Recipe& recipe);
std::unique_ptr<Objective> make_shift_reduce_objective(Recipe& recipe);
std::unique_ptr<Objective> make_llm_objective(Recipe& recipe);

}  // namespace danwa::train
