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

inline int quantised_group(int column) { return column / quantised_run * 2 + column / 2 % 2; }

/// Adds the parameter to `arrays`: as int8 with "NAME.scales" if it is a large product or table, else as it
/// is.
void store_quantised(const Parameter& parameter, std::vector<float> values, Arrays& arrays);

}  // namespace danwa::nn
