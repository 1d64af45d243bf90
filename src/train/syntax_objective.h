#pragma once

#include "train/objective.h"
#include "train/recipe.h"

namespace danwa::train {

/// Words, tags, dependencies and coreference, on the recipe's [data], [sizes] and [noise].
std::unique_ptr<Objective> make_syntax_objective(Recipe& recipe);

}  // namespace danwa::train
