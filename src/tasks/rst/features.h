#pragma once

#include "nn/buckets.h"

namespace danwa::rst {

/// The largest unit that ends at a boundary between EDUs.
enum class Level { edu, sentence, paragraph, edge };
inline constexpr int level_count = 4;

using nn::bucket_count;
using nn::length_bucket;

inline constexpr float head_dropout = 0.2F;

}  // namespace danwa::rst
