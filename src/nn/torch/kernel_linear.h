#pragma once

#include <memory>

#include "nn/torch/recorded.h"

// Backend::linear() and its gradients on the `cpu` backend's kernels. Large products run in int8, which is
// three to four times as fast as floats, and rounds weights much as the finished model will.

namespace danwa::nn {

/// What is done with a product's sums. Either tensor may be undefined.
struct Finish {
  at::Tensor bias;
  at::Tensor addend;
  bool gelu = false;
};

at::Tensor kernel_linear(const at::Tensor& x, const at::Tensor& weights, const Finish& finish);

/// Weights that training leaves alone, quantised once for each direction.
struct FrozenWeights;

/// Both sides of `weights` are multiples of 16.
std::shared_ptr<const FrozenWeights> freeze(const Stored& weights);

/// The same for frozen weights plus upᵀ down.
at::Tensor kernel_linear(const at::Tensor& x, const std::shared_ptr<const FrozenWeights>& base,
                         const at::Tensor& down, const at::Tensor& up, const Finish& finish);

}  // namespace danwa::nn
