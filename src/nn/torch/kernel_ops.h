#pragma once

#include "nn/torch/recorded.h"

// Operations of the op set, with their gradients, on the `cpu` backend's kernels. Tensors are aligned().

namespace danwa::nn {

/// `memory` is undefined if it is `queries`.
at::Tensor kernel_attention(const at::Tensor& queries, const at::Tensor& memory, const Heads& heads,
                            std::span<const Range> seen_by);

/// The rows of `gates`, and of the result, are in the order of the steps.
at::Tensor kernel_lstm(const at::Tensor& gates, const at::Tensor& recurrent, const Steps& steps);

at::Tensor kernel_gru(const at::Tensor& gates, const at::Tensor& recurrent, int chain, const Steps& steps,
                      std::span<const Link> links);

/// `tables` has each term's; their width is a multiple of 16.
at::Tensor kernel_gather_sum(std::span<const Gather> terms, const std::vector<at::Tensor>& tables);

at::Tensor kernel_dropout(const at::Tensor& x, float rate, std::uint64_t seed);

}  // namespace danwa::nn
