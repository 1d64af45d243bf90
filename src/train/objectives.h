#pragma once

#include "train/objective.h"
#include "train/recipe.h"

namespace danwa::train {

/// The objective that the recipe's `task` names, which reads its own keys.
/// Null for `svm`, which is fitted and takes no steps.
std::unique_ptr<Objective> make_objective(Recipe& recipe);

}  // namespace danwa::train
