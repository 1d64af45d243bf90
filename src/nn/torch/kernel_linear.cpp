#include "nn/torch/kernel_linear.h"

#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/gelu.h>

#include "nn/quantise.h"

namespace danwa::nn {

struct FrozenWeights {
  cpu::Panels forward;
  cpu::Panels backward;
};

namespace {

constexpr int least_int8_side = 256;  // Narrower layers give scores, which need the precision.
constexpr int least_int8_rows = 96;   // Fewer do not pay for quantising the weights.
constexpr int rows_at_once = 72;      // They are still in the cache for the passes after the product.

/// A term left × right that is added to a product.
struct LowRank {
  at::Tensor left = {};
  at::Tensor right = {};
};

/// x times the panels, finished. It gives `slopes` if there is a GELU.
at::Tensor int8_product(const cpu::Matrix& x, const cpu::Panels& weights, std::int64_t outputs,
                        const LowRank& low = {}, const Finish& finish = {}, at::Tensor* slopes = nullptr) {
  const cpu::Kernels& kernels = chosen_kernels();
  at::Tensor y = fresh(x.rows, outputs);
  if (finish.gelu) *slopes = fresh(x.rows, outputs);
  in_parallel(x.rows, 24, [&](int first, int end) {
    for (int count = 0; first < end; first += count) {
      count = end - first <= rows_at_once + rows_at_once / 4 ? end - first : rows_at_once;
      const auto rows_of = [&](const cpu::Matrix& whole) {
        return cpu::Matrix(count, whole.stride, whole.row(first));
      };
      cpu::Matrix out = rows_of(view_of(y));
      const cpu::Matrix addend = finish.addend.defined() ? rows_of(view_of(finish.addend)) : cpu::Matrix();
      kernels.int8_product(rows_of(x), weights,
                           {finish.bias.defined() ? finish.bias.data_ptr<float>() : nullptr,
                            finish.addend.defined() ? &addend : nullptr},
                           out);
      if (low.left.defined()) {
        kernels.general_product(strided(low.left).part(first, count), strided(low.right),
                                strided(y).part(first, count), true);
      }
      if (!finish.gelu) continue;
      cpu::Matrix own_slopes = rows_of(view_of(*slopes));
      kernels.gelu_with_slopes(out, own_slopes);
    }
  });
  return y;
}

/// Records `y` as a finished product of `inputs`; `backward` starts from the gradient of the bare product.
at::Tensor finished(at::Tensor y, std::vector<at::Tensor> inputs, const Finish& finish,
                    const at::Tensor& slopes, Backward backward) {
  inputs.push_back(finish.bias);
  inputs.push_back(finish.addend);
  return recorded(
      std::move(y), inputs,
      [slopes, biased = finish.bias.defined(), backward = std::move(backward)](const at::Tensor& given) {
        const at::Tensor gradient = slopes.defined() ? slopes.mul_(given) : given;
        std::vector<at::Tensor> gradients = backward(gradient);
        gradients.push_back(biased ? gradient.sum(0, true) : at::Tensor());
        gradients.push_back(gradient);
        return gradients;
      });
}

at::Tensor float_linear(const at::Tensor& x, const at::Tensor& weights, const Finish& finish) {
  at::Tensor y = float_product(x, weights.t());
  for (const at::Tensor& term : {finish.bias, finish.addend}) {
    if (term.defined()) y.add_(term.detach());
  }
  y = finished(y, {x, weights}, finish, {}, [x, weights](const at::Tensor& gradient) {
    return std::vector{x.requires_grad() ? float_product(gradient, weights) : at::Tensor(),
                       weights.requires_grad() ? float_product(gradient.t(), x) : at::Tensor()};
  });
  return finish.gelu ? at::gelu(y) : y;
}

}  // namespace

at::Tensor kernel_linear(const at::Tensor& x, const at::Tensor& weights, const Finish& finish) {
  const auto is_large = [](std::int64_t side) { return side >= least_int8_side && side % 16 == 0; };
  if (x.size(0) < least_int8_rows || !is_large(weights.size(0)) || !is_large(weights.size(1))) {
    return float_linear(x, weights, finish);
  }
  const cpu::Kernels* kernels = &chosen_kernels();
  at::Tensor slopes;
  at::Tensor y = int8_product(view_of(x), kernels->pack_columns(kernels->transposed(view_of(weights))),
                              weights.size(0), {}, finish, &slopes);
  return finished(y, {x, weights}, finish, slopes, [kernels, x, weights](const at::Tensor& gradient) {
    // A few tokens have most of the gradient, so it takes the side that has more bits.
    const cpu::Panels inputs = kernels->pack_columns(view_of(x));
    const at::Tensor of_weights = fresh(weights.size(0), weights.size(1));
    in_parallel(static_cast<int>(weights.size(0)) / 16, 1, [&](int first, int end) {
      cpu::Matrix columns = view_of(gradient);
      columns.first += 16 * first;
      columns.columns = 16 * (end - first);
      cpu::Matrix out(columns.columns, static_cast<int>(x.size(1)), view_of(of_weights).row(16 * first));
      kernels->turned_int8_product(columns, inputs, out);
    });
    if (!x.requires_grad()) return std::vector{at::Tensor(), of_weights};
    return std::vector{int8_product(view_of(gradient), kernels->pack_columns(view_of(weights)), x.size(1)),
                       of_weights};
  });
}

std::shared_ptr<const FrozenWeights> freeze(const Stored& weights) {
  const cpu::Kernels& kernels = chosen_kernels();
  std::vector<float> values = weights.floats();
  const cpu::Matrix turned = kernels.transposed({weights.rows, weights.columns, values.data()});
  return std::make_shared<const FrozenWeights>(FrozenWeights{
      cpu::pack(quantise(values, weights.columns, Use::product), kernels.panel_width),
      cpu::pack(quantise({turned.first, values.size()}, weights.rows, Use::product), kernels.panel_width)});
}

at::Tensor kernel_linear(const at::Tensor& x, const std::shared_ptr<const FrozenWeights>& base,
                         const at::Tensor& down, const at::Tensor& up, const Finish& finish) {
  // Whole vectors of ranks, so that the products need not copy them.
  const auto turned = [](const at::Tensor& factor) {
    return at::constant_pad_nd(factor.detach().t(), {0, cpu::round_up(factor.size(0)) - factor.size(0)})
        .contiguous();
  };
  const at::Tensor low = float_product(x, turned(down)).slice(1, 0, down.size(0));
  at::Tensor slopes;
  at::Tensor y = int8_product(view_of(x), base->forward, up.size(1), {low, up}, finish, &slopes);
  return finished(y, {x, down, up}, finish, slopes, [=](const at::Tensor& gradient) {
    const at::Tensor of_low = float_product(gradient, turned(up)).slice(1, 0, up.size(0));
    return std::vector{x.requires_grad()
                           ? int8_product(view_of(gradient), base->backward, x.size(1), {of_low, down})
                           : at::Tensor(),
                       float_product(of_low.t(), x), float_product(low.t(), gradient)};
  });
}

}  // namespace danwa::nn
