#pragma once

#include <ATen/core/Tensor.h>

#include <functional>

#include "nn/nf4.h"
#include "nn/shapes.h"

// The longer operations of the op set in LibTorch's own terms, which run on any device.

namespace danwa::nn {

at::Tensor uploaded(std::span<const float> values, at::Device device);
at::Tensor uploaded(std::span<const int> values, at::Device device);

/// The groups are padded to one size, and go through LibTorch's attention as a batch.
at::Tensor padded_attention(const at::Tensor& queries, const at::Tensor& memory, const Heads& heads,
                            std::span<const Range> seen_by);

/// The rows of `gates`, and of the result, are in the order of the steps.
at::Tensor stepped_lstm(const at::Tensor& gates, const at::Tensor& recurrent, const Steps& steps,
                        at::Tensor* state);

/// Keeps the four bits on the device, and gives the matrix at each call.
std::function<at::Tensor()> nf4_widener(Nf4 base, int rows, at::Device device, at::ScalarType type);

}  // namespace danwa::nn
