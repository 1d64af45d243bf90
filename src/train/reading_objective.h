#pragma once

#include <memory>

#include "train/objective.h"
#include "train/recipe.h"

namespace danwa::train {

/// Multiple-choice reading, on passages in RACE's format.
std::unique_ptr<Objective> make_reading_objective(Recipe& recipe);

}  // namespace danwa::train
