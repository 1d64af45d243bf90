#pragma once

#include <ATen/core/Tensor.h>

#include <functional>

#include "nn/backend.h"

namespace danwa::nn {

/// x ↦ x weightsᵀ for weights that training leaves alone, with its gradient, both on the `cpu` backend's int8
/// kernels, which are about three times as fast as floats. Only the gradient of the
/// weights would need more precision. Both sides of `weights` are multiples of 16.
std::function<at::Tensor(const at::Tensor&)> frozen_int8_product(const Stored& weights);

}  // namespace danwa::nn
