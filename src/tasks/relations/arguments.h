#pragma once

#include <array>
#include <optional>
#include <span>

#include "nn/shapes.h"

namespace danwa::relations {

/// The best units for Arg1 and Arg2, from a row of four scores for each unit: that it is the first and the
/// last of Arg1, and the same of Arg2. The two are apart, or one lies strictly inside the other, which then
/// goes round it. Nothing if there is only one unit.
std::optional<std::array<nn::Range, 2>> best_arguments(std::span<const float> scores);

}  // namespace danwa::relations
