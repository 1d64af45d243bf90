#pragma once

#include "train/objective.h"
#include "train/recipe.h"

namespace danwa::train {

std::unique_ptr<Objective> make_drs_objective(Recipe& recipe);

}  // namespace danwa::train
