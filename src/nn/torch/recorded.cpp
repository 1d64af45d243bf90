#include "nn/torch/recorded.h"

#include <ATen/Parallel.h>
#include <ATen/ops/empty.h>
#include <torch/csrc/autograd/function.h>
#include <torch/csrc/autograd/functions/utils.h>

namespace danwa::nn {
namespace {

struct BackwardNode : torch::autograd::Node {
  explicit BackwardNode(Backward given) : backward(std::move(given)) {}

  std::vector<at::Tensor> apply(std::vector<at::Tensor>&& gradients) override {
    return gradients[0].defined() ? backward(aligned(gradients[0])) : std::vector<at::Tensor>(num_outputs());
  }
  void release_variables() override { backward = {}; }

  Backward backward;
};

}  // namespace

at::Tensor recorded(at::Tensor result, const std::vector<at::Tensor>& inputs, Backward backward) {
  if (!torch::autograd::any_variable_requires_grad(inputs)) return result;
  // That deleter frees a long chain of nodes without recursion.
  const std::shared_ptr<BackwardNode> node(new BackwardNode(std::move(backward)),
                                           torch::autograd::deleteNode);
  node->set_next_edges(torch::autograd::collect_next_edges(inputs));
  torch::autograd::set_history(result, node);
  return result;
}

at::Tensor aligned(const at::Tensor& x) {
  if (!x.defined()) return x;
  // A side of 1 may have any stride in a contiguous tensor.
  const bool plain = x.stride(1) == 1 && x.stride(0) == x.size(1) && x.storage_offset() % 16 == 0;
  return plain ? x : x.clone(at::MemoryFormat::Contiguous);
}

at::Tensor fresh(std::int64_t rows, std::int64_t columns) { return at::empty({rows, columns}, at::kFloat); }

void in_parallel(int count, int least, const std::function<void(int, int)>& body) {
  at::parallel_for(0, count, least, [&](std::int64_t first, std::int64_t end) {
    body(static_cast<int>(first), static_cast<int>(end));
  });
}

at::Tensor float_product(const at::Tensor& a, const at::Tensor& b) {
  at::Tensor y = fresh(a.size(0), b.size(1));
  if (a.size(1) == 0) return y.zero_();
  const cpu::Kernels& kernels = chosen_kernels();
  constexpr std::int64_t least_products = 1 << 22;  // Fewer are not worth waking a thread for.
  const auto least_rows =
      static_cast<int>(std::max<std::int64_t>(24, least_products / std::max<std::int64_t>(1, b.numel())));
  in_parallel(static_cast<int>(a.size(0)), least_rows, [&](int first, int end) {
    kernels.general_product(strided(a).part(first, end - first), strided(b),
                            strided(y).part(first, end - first), false);
  });
  return y;
}

}  // namespace danwa::nn
