#pragma once

#include "nn/weights.h"

namespace danwa::nn {

// The int8 form of a product's weights. Inputs are bytes from 0 to 255, one scale and offset a row. AVX2
// multiplies bytes into 16-bit sums of two, and widening such a sum costs as much as making it. So each row's
// scale is chosen to let eight products add up in 16 bits: in each run of 16 columns, the columns 0 1 4 5 8 9
// 12 13 are one group and the rest another, and a group's positive weights add up to 128 at most, as do its
// negative ones. No sum can overflow, and every instruction set gives the same integers.

inline constexpr int quantised_run = 16;
inline constexpr int quantised_group_limit = 128;

Stored quantise(std::span<const float> values, int columns, Use use);

/// Adds the parameter to `arrays`: if `quantised`, and unless it is small, as int8 with "NAME.scales".
void store(const Parameter& parameter, std::vector<float> values, bool quantised, Arrays& arrays);

}  // namespace danwa::nn
