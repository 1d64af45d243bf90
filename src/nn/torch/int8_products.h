#pragma once

#include <ATen/core/Tensor.h>

#include <functional>

#include "nn/backend.h"

namespace danwa::nn {

// x weightsᵀ and its gradients on the `cpu` backend's int8 kernels, which are about three times as fast as
// floats. Both sides of `weights` are multiples of 16.

/// For weights that training leaves alone, which are quantised once.
std::function<at::Tensor(const at::Tensor&)> frozen_int8_product(const Stored& weights);

/// For weights that change. The forward pass rounds them much as the finished model will.
at::Tensor trained_int8_product(const at::Tensor& x, const at::Tensor& weights);

}  // namespace danwa::nn
