#pragma once

#include <memory>

#include "train/objective.h"
#include "train/recipe.h"

namespace danwa::train {

std::unique_ptr<Objective> make_relations_objective(Recipe& recipe);
std::unique_ptr<Objective> make_mage_objective(Recipe& recipe);

}  // namespace danwa::train
