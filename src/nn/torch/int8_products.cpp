#include "nn/torch/int8_products.h"

#include <ATen/Parallel.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <torch/csrc/autograd/custom_function.h>

#include <bit>

#include "nn/cpu/backend.h"
#include "nn/quantise.h"

namespace danwa::nn {
namespace {

/// The kernels need rows that start on a cache line, as a tensor of its own has them.
at::Tensor aligned(const at::Tensor& x) {
  return x.is_contiguous() && x.storage_offset() == 0 ? x : x.clone(at::MemoryFormat::Contiguous);
}

cpu::Matrix view_of(const at::Tensor& x) {
  return {static_cast<int>(x.size(0)), static_cast<int>(x.size(1)), x.data_ptr<float>()};
}

class Int8Matrix {
 public:
  Int8Matrix(const std::vector<float>& values, int outputs, int inputs)
      : outputs_(outputs),
        panels_(cpu::pack(quantise(values, inputs, Use::product), kernels_->panel_width)) {}

  /// Each column is an output.
  explicit Int8Matrix(const cpu::Matrix& columns)
      : outputs_(columns.columns), panels_(kernels_->pack_columns(columns)) {}

  at::Tensor operator()(const at::Tensor& x) const { return (*this)(view_of(aligned(x))); }

  at::Tensor operator()(const cpu::Matrix& x) const {
    at::Tensor y = at::empty({x.rows, outputs_}, at::kFloat);
    const cpu::Matrix all = view_of(y);
    at::parallel_for(0, x.rows, 24, [&](std::int64_t first, std::int64_t end) {
      const auto rows_of = [&](const cpu::Matrix& whole) {
        return cpu::Matrix(static_cast<int>(end - first), whole.stride, whole.row(static_cast<int>(first)));
      };
      cpu::Matrix out = rows_of(all);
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

struct TrainedProduct : torch::autograd::Function<TrainedProduct> {
  static at::Tensor forward(torch::autograd::AutogradContext* context, const at::Tensor& x,
                            const at::Tensor& weights) {
    context->save_for_backward({x, weights});
    return Int8Matrix(chosen_kernels().transposed(view_of(weights)))(x);
  }

  static std::vector<at::Tensor> backward(torch::autograd::AutogradContext* context,
                                          const std::vector<at::Tensor>& gradients) {
    const std::vector<at::Tensor> saved = context->get_saved_variables();
    const at::Tensor gradient = aligned(gradients[0]);
    // A few tokens have most of the gradient, so it takes the side that has more bits.
    return {Int8Matrix(view_of(saved[1]))(gradient),
            Int8Matrix(view_of(saved[0]))(chosen_kernels().transposed(view_of(gradient)))};
  }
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

at::Tensor trained_int8_product(const at::Tensor& x, const at::Tensor& weights) {
  return TrainedProduct::apply(aligned(x), aligned(weights));
}

}  // namespace danwa::nn
