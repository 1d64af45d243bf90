#pragma once

#include "train/objective.h"
#include "train/recipe.h"

namespace danwa::train {

/// The joint segmenter and parser, on the recipe's [data], [[treebank]], [teacher], [sizes] and [noise].
std::unique_ptr<Objective> make_rst_objective(Recipe& recipe);

}  // namespace danwa::train
