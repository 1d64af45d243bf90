#pragma once

#include <ATen/core/Tensor.h>

#include <functional>
#include <vector>

#include "nn/cpu/backend.h"

// What is needed to run the `cpu` backend's kernels under LibTorch's autograd.

namespace danwa::nn {

/// From the gradient of a result to those of its inputs. One may be left undefined.
using Backward = std::function<std::vector<at::Tensor>(const at::Tensor&)>;

/// Enters `result`, which was worked out behind autograd's back, as a function of `inputs`. `backward` must
/// not hold `result`.
at::Tensor recorded(at::Tensor result, const std::vector<at::Tensor>& inputs, Backward backward);

/// The kernels need rows that start on a cache line, as a tensor of its own has them.
at::Tensor aligned(const at::Tensor& x);

/// Of an aligned tensor whose width is a multiple of 16.
inline cpu::Matrix view_of(const at::Tensor& x) {
  return {static_cast<int>(x.size(0)), static_cast<int>(x.size(1)), x.data_ptr<float>()};
}

inline cpu::Strided strided(const at::Tensor& x) {
  return {x.data_ptr<float>(), static_cast<int>(x.size(0)), static_cast<int>(x.size(1)), x.stride(0),
          x.stride(1)};
}

at::Tensor fresh(std::int64_t rows, std::int64_t columns);

/// Calls `body` on parts of [0, count), one on each of LibTorch's threads if they have `least` or more.
void in_parallel(int count, int least, const std::function<void(int first, int end)>& body);

/// a b, in floats and unrecorded.
at::Tensor float_product(const at::Tensor& a, const at::Tensor& b);

}  // namespace danwa::nn
