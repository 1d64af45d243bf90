#include "nn/torch/frozen_product.h"

#include <ATen/Parallel.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <torch/csrc/autograd/custom_function.h>

#include <bit>

#include "nn/cpu/backend.h"
#include "nn/quantise.h"

namespace danwa::nn {
namespace {

class Int8Matrix {
 public:
  Int8Matrix(const std::vector<float>& values, int outputs, int inputs)
      : outputs_(outputs),
        panels_(cpu::pack(quantise(values, inputs, Use::product), kernels_->panel_width)) {}

  at::Tensor operator()(const at::Tensor& given) const {
    // The kernels need rows that start on a cache line, as a tensor of its own has them.
    const at::Tensor x = given.is_contiguous() && given.storage_offset() == 0
                             ? given
                             : given.clone(at::MemoryFormat::Contiguous);
    at::Tensor y = at::empty({x.size(0), outputs_}, x.options());
    at::parallel_for(0, x.size(0), 24, [&](std::int64_t first, std::int64_t end) {
      const auto rows_of = [&](const at::Tensor& all) {
        return cpu::Matrix(static_cast<int>(end - first), static_cast<int>(all.size(1)),
                           all.data_ptr<float>() + first * all.size(1));
      };
      cpu::Matrix out = rows_of(y);
      kernels_->int8_product(rows_of(x), panels_, {}, out);
    });
    return y;
  }

 private:
  const cpu::Kernels* kernels_ = &chosen_kernels();
  int outputs_;
  cpu::Panels panels_;
};

struct BothWays {
  BothWays(Int8Matrix there, Int8Matrix back) : forward(std::move(there)), backward(std::move(back)) {}
  Int8Matrix forward;
  Int8Matrix backward;
};

struct FrozenProduct : torch::autograd::Function<FrozenProduct> {
  static at::Tensor forward(torch::autograd::AutogradContext* context, const at::Tensor& x,
                            const BothWays* weights) {
    context->saved_data["weights"] = reinterpret_cast<std::int64_t>(weights);
    return weights->forward(x);
  }

  static std::vector<at::Tensor> backward(torch::autograd::AutogradContext* context,
                                          const std::vector<at::Tensor>& gradients) {
    const auto* weights = std::bit_cast<const BothWays*>(context->saved_data["weights"].toInt());
    return {weights->backward(gradients[0]), {}};
  }
};

}  // namespace

std::function<at::Tensor(const at::Tensor&)> frozen_int8_product(const Stored& weights) {
  std::vector<float> values = weights.floats();
  const at::Tensor turned = at::from_blob(values.data(), {weights.rows, weights.columns}).t().contiguous();
  const auto both = std::make_shared<const BothWays>(
      Int8Matrix(values, weights.rows, weights.columns),
      Int8Matrix({turned.data_ptr<float>(), turned.data_ptr<float>() + turned.numel()}, weights.columns,
                 weights.rows));
  return [both](const at::Tensor& x) { return FrozenProduct::apply(x, both.get()); };
}

}  // namespace danwa::nn
