#include "nn/torch/backend.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/_foreach_norm.h>
#include <ATen/ops/_fused_adagrad.h>
#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/dropout.h>
#include <ATen/ops/full.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/rms_norm.h>
#include <ATen/ops/silu.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>
#include <dlfcn.h>

#include <cmath>
#include <map>
#include <mutex>
#include <utility>

#include "danwa/error.h"
#include "nn/adapter.h"
#include "nn/torch/kernel_linear.h"
#include "nn/torch/kernel_ops.h"
#include "nn/torch/plain_ops.h"

namespace danwa::nn {
namespace {

struct TorchStorage {
  at::Tensor values;
  // Adapted weights have these too, and maybe their base as `frozen` in place of `values`.
  std::shared_ptr<const FrozenWeights> frozen = {};
  Tensor down = {};
  Tensor up = {};
  std::function<at::Tensor()> widened = {};  // Or this gives the base, from NF4.
};

Tensor wrap(at::Tensor tensor) {
  const auto rows = static_cast<int>(tensor.size(0));
  const auto columns = static_cast<int>(tensor.size(1));
  return {std::make_shared<const TorchStorage>(TorchStorage{std::move(tensor)}), rows, columns};
}

const TorchStorage& contents(const Tensor& tensor) {
  return *static_cast<const TorchStorage*>(tensor.storage.get());
}
const at::Tensor& unwrap(const Tensor& tensor) { return contents(tensor).values; }

std::vector<at::Tensor> unwrap(std::span<const Tensor> tensors) {
  std::vector<at::Tensor> all;
  for (const Tensor& tensor : tensors) all.push_back(unwrap(tensor));
  return all;
}

at::Tensor activated(const at::Tensor& y, Activation activation) {
  if (activation == Activation::gelu) return at::gelu(y);
  if (activation == Activation::relu) return y.relu();
  if (activation == Activation::silu) return at::silu(y);
  if (activation == Activation::sigmoid) return y.sigmoid();
  return activation == Activation::tanh ? y.tanh() : y;
}

class Torch final : public TorchBackend {
 public:
  explicit Torch(const TorchOptions& options)
      : device_(options.device), own_kernels_(options.own_kernels), bf16_(options.bf16) {}

  Tensor load(const Stored& stored, Use /*use*/) const override {
    return constant(stored.floats(), stored.columns);
  }

  Tensor constant(std::span<const float> values, int columns) const override {
    return wrap(upload(values).view({-1, columns}));
  }

  std::vector<float> values(const Tensor& x) const override {
    const at::Tensor host = unwrap(x).detach().cpu().contiguous();
    return {host.data_ptr<float>(), host.data_ptr<float>() + host.numel()};
  }

  Tensor linear(const Tensor& x, const Tensor& weights, const Tensor& bias, Activation activation,
                const Tensor& addend) const override {
    const TorchStorage& parts = contents(weights);
    if (parts.frozen || (on_kernels() && !parts.down)) {
      const Finish finish{aligned(read(bias)), aligned(read(addend)), activation == Activation::gelu};
      const at::Tensor y = parts.frozen
                               ? kernel_linear(aligned(read(x)), parts.frozen,
                                               read(parts.down).mul(adapter_scale), read(parts.up), finish)
                               : kernel_linear(aligned(read(x)), aligned(read(weights)), finish);
      return wrap(finish.gelu ? y : activated(y, activation));
    }
    at::Tensor y;
    if (parts.widened) {
      // Widened again for the gradient, so that the whole model is never in floats at once.
      y = recorded(
          at::linear(read(x).detach().to(bf16_ ? at::kBFloat16 : at::kFloat), parts.widened()).to(at::kFloat),
          {read(x)}, [widened = parts.widened](const at::Tensor& gradient) {
            const at::Tensor base = widened();
            return std::vector{gradient.to(base.scalar_type()).mm(base).to(at::kFloat)};
          });
    } else {
      const auto type = parts.down                              ? parts.values.scalar_type()
                        : weights.rows >= least_rounded_outputs ? product_type()
                                                                : at::kFloat;
      y = at::linear(read(x).to(type), read(weights).to(type)).to(at::kFloat);
    }
    if (parts.down) y = y.addmm(at::linear(read(x), read(parts.down)), read(parts.up), 1, adapter_scale);
    if (bias) y.add_(read(bias));
    if (addend) y.add_(read(addend));
    return wrap(activated(y, activation));
  }

  Tensor layer_norm(const Tensor& x, const Tensor& gain, const Tensor& bias, float epsilon) const override {
    if (!bias) return wrap(at::rms_norm(read(x), {x.columns}, read(gain).squeeze(0), epsilon));
    return wrap(at::layer_norm(read(x), {x.columns}, read(gain).squeeze(0), read(bias).squeeze(0), epsilon));
  }

  Tensor attention(const Tensor& queries, const Tensor& memory, const Heads& heads,
                   std::span<const Range> seen_by) const override {
    if (on_kernels()) {
      const bool same = queries.storage == memory.storage;
      return wrap(kernel_attention(aligned(read(queries)), same ? at::Tensor() : aligned(read(memory)), heads,
                                   seen_by));
    }
    return wrap(
        padded_attention(read(queries).to(product_type()), read(memory).to(product_type()), heads, seen_by)
            .to(at::kFloat));
  }

  Tensor rotate(const Tensor& x, const Tensor& turns, int heads) const override {
    const auto parts =
        read(x).split_with_sizes({heads * turns.columns, x.columns - heads * turns.columns}, 1);
    const auto halves = parts[0].reshape({x.rows, heads, 2, -1}).unbind(2);
    const auto by = read(turns).unsqueeze(1).chunk(2, 2);
    const at::Tensor turned = at::cat(
        {halves[0].mul(by[0]).addcmul(halves[1], by[1], -1), halves[1].mul(by[0]).addcmul(halves[0], by[1])},
        2);
    return wrap(at::cat({turned.flatten(1), parts[1]}, 1));
  }

  Tensor lstm(const Tensor& gates, const Tensor& recurrent, const Steps& steps,
              Tensor* state) const override {
    const at::Tensor rows = upload(steps.rows);
    const at::Tensor inputs = read(gates).index_select(0, rows);
    at::Tensor last = state != nullptr ? read(*state) : at::Tensor();
    const at::Tensor states =
        on_kernels() ? kernel_lstm(inputs, aligned(read(recurrent)), steps)
                     : stepped_lstm(inputs, read(recurrent), steps, state != nullptr ? &last : nullptr);
    if (state != nullptr) *state = wrap(last);
    return wrap(states.index_select(0, rows.argsort()));
  }

  // On the CPU whatever the device: only a small reproduction has it.
  Tensor gru(const Tensor& gates, const Tensor& recurrent, int chain, const Steps& steps,
             std::span<const Link> links) const override {
    return wrap(kernel_gru(aligned(read(gates).cpu()), aligned(read(recurrent).cpu()), chain, steps, links)
                    .to(device_));
  }

  Tensor gather_sum(std::span<const Gather> terms) const override {
    if (on_kernels() && terms[0].table.columns % cpu::row_alignment == 0) {
      std::vector<at::Tensor> tables;
      for (const Gather& term : terms) tables.push_back(aligned(read(term.table)));
      return wrap(kernel_gather_sum(terms, tables));
    }
    at::Tensor sum;
    for (const Gather& term : terms) {
      at::Tensor rows = read(term.table).index_select(0, upload(term.rows));
      if (!term.factors.empty()) rows = rows.mul(upload(term.factors).unsqueeze(1));
      if (sum.defined()) {
        sum.add_(rows, term.factor);
      } else {
        sum = term.factor == 1 ? rows : rows.mul(term.factor);
      }
    }
    return wrap(sum);
  }

  Tensor dot_sum(std::span<const Dot> terms) const override {
    at::Tensor sum;
    for (const Dot& term : terms) {
      const at::Tensor places = upload(term.left_rows).mul(term.right.rows).add(upload(term.right_rows));
      const at::Tensor products = read(term.left).mm(read(term.right).t()).flatten().index_select(0, places);
      sum = sum.defined() ? sum.add(products, term.factor) : products.mul(term.factor);
    }
    return wrap(sum.unsqueeze(1));
  }

  Tensor segment_sum(const Tensor& x, std::span<const int> bounds) const override {
    const at::Tensor sums = at::zeros({std::ssize(bounds) - 1, x.columns}, unwrap(x).options());
    return wrap(sums.index_add(0, upload(owners(bounds)), read(x).slice(0, bounds.front(), bounds.back())));
  }

  Tensor prefix_sum(const Tensor& x) const override {
    return wrap(at::constant_pad_nd(read(x).cumsum(0), {0, 0, 1, 0}));
  }

  Tensor multiply(const Tensor& x, const Tensor& y) const override { return wrap(read(x).mul(read(y))); }

  Tensor apply(Function function, const Tensor& x) const override {
    if (function == Function::relu) return wrap(read(x).relu());
    return wrap(function == Function::reciprocal ? read(x).reciprocal() : read(x).clamp(-30, 30).exp());
  }

  Tensor columns(const Tensor& x, int first, int count) const override {
    return wrap(read(x).narrow(1, first, count));
  }

  Tensor join_columns(std::span<const Tensor> parts) const override {
    return wrap(at::cat(unwrap(parts), 1));
  }
  Tensor join_rows(std::span<const Tensor> parts) const override { return wrap(at::cat(unwrap(parts), 0)); }

  Tensor dropout(const Tensor& x, float rate) const override {
    if (!training_ || rate == 0) return x;
    return wrap(on_kernels() ? kernel_dropout(aligned(unwrap(x)), rate, ++draws_)
                             : at::dropout(unwrap(x), rate, true));
  }

  void begin_step(std::uint64_t seed) override {
    at::Generator generator = at::globalContext().defaultGenerator(device_);
    const std::lock_guard lock(generator.mutex());
    generator.set_current_seed(seed);
    draws_ = seed;
    training_ = true;
  }

  Tensor adapted(const Stored& base, const Tensor& down, const Tensor& up, bool nf4) const override {
    TorchStorage parts{{}, {}, down, up};
    if (own_kernels_ && base.rows % 16 == 0 && base.columns % 16 == 0) {
      parts.frozen = freeze(nf4 ? Stored{base.rows, base.columns,
                                         Array::of(Nf4(base.floats()).floats(), {base.rows, base.columns})}
                                : base);
    } else if (nf4) {
      parts.widened = nf4_widener(Nf4(base.floats()), base.rows, device_, bf16_ ? at::kBFloat16 : at::kFloat);
    } else {
      parts.values = unwrap(load(base, Use::product)).to(bf16_ ? at::kBFloat16 : at::kFloat);
    }
    return {std::make_shared<const TorchStorage>(std::move(parts)), base.rows, base.columns};
  }

  void track(const Tensor& weight) override { unwrap(weight).requires_grad_(); }

  Tensor cross_entropy(const Tensor& scores, std::span<const int> bounds,
                       std::span<const float> targets) const override {
    const at::Tensor flat = read(scores).flatten();
    const at::Tensor owner = upload(owners(bounds));
    const at::Tensor zeros = at::zeros({std::ssize(bounds) - 1}, flat.options());
    const at::Tensor largest = zeros.scatter_reduce(0, owner, flat.detach(), "amax", false);
    const at::Tensor shifted = flat.sub(largest.index_select(0, owner));
    const at::Tensor log_total = zeros.index_add(0, owner, shifted.exp()).log();
    return wrap(log_total.index_select(0, owner).sub(shifted).dot(upload(targets)).view({1, 1}));
  }

  float descend(const Tensor& loss, std::span<const Trained> weights, const Optimiser& optimiser, int step,
                double schedule) override {
    training_ = false;
    const at::Tensor total = unwrap(loss).sum();
    if (!total.requires_grad()) return total.item<float>();  // An example with nothing to learn.
    total.backward();
    const at::NoGradGuard no_gradients;
    struct Group {
      std::vector<at::Tensor> weights, gradients, means, squares;
    };
    std::map<double, Group> by_rate;
    std::vector<at::Tensor> gradients;
    for (const Trained& trained : weights) {
      at::Tensor& gradient = unwrap(trained.weight).mutable_grad();
      if (!gradient.defined()) continue;
      Group& group = by_rate[trained.rate];
      group.weights.push_back(unwrap(trained.weight));
      group.gradients.push_back(gradients.emplace_back(std::exchange(gradient, {}).contiguous()));
      group.means.push_back(unwrap(trained.mean));
      group.squares.push_back(unwrap(trained.square));
    }
    const auto norm = at::stack(at::_foreach_norm(gradients)).norm().item<double>();
    if (!std::isfinite(norm)) throw Error("training diverged; lower the recipe's learning rates");
    const at::Tensor divisor = at::full({}, std::max(1.0, norm / optimiser.clip), total.options());
    const at::Tensor number = at::full({}, step, total.options());
    for (const auto& [rate, group] : by_rate) {
      const std::vector numbers(group.weights.size(), number);
      if (optimiser.adagrad) {
        at::_fused_adagrad_(group.weights, group.gradients, group.squares, numbers, rate, 0, 0, 1e-8, false,
                            divisor);
        continue;
      }
      at::_fused_adamw_(group.weights, group.gradients, group.means, group.squares, {}, numbers,
                        rate * schedule, optimiser.beta1, optimiser.beta2, optimiser.weight_decay, 1e-8,
                        false, false, divisor);
    }
    return total.item<float>();
  }

 private:
  static constexpr int least_rounded_outputs = 256;  // Narrower layers give scores, which need the precision.

  bool on_kernels() const { return training_ && own_kernels_; }

  /// Outside a training step, nothing is recorded for gradients. An absent tensor is undefined.
  at::Tensor read(const Tensor& x) const {
    return !x ? at::Tensor() : training_ ? unwrap(x) : unwrap(x).detach();
  }

  at::ScalarType product_type() const { return training_ && bf16_ ? at::kBFloat16 : at::kFloat; }

  template <class Values>
  at::Tensor upload(const Values& values) const {
    return uploaded(values, device_);
  }

  at::Device device_;
  bool own_kernels_;
  bool bf16_;
  bool training_ = false;
  mutable std::uint64_t draws_ = 0;
};

}  // namespace

std::shared_ptr<TorchBackend> make_torch_backend(const TorchOptions& options) {
  // Loaded here and not linked, since it adds seconds to every start.
  if (options.device == "cuda" &&
      (dlopen("libtorch_cuda.so", RTLD_NOW | RTLD_GLOBAL) == nullptr || !at::hasCUDA())) {
    throw UsageError(
        "no CUDA device can be used; check the driver and that LibTorch has CUDA, or use the CPU");
  }
  at::globalContext().setSDPUseCuDNN(false);  // It compiles a kernel for each new length.
  at::set_num_threads(options.threads);
  return std::make_shared<Torch>(options);
}

}  // namespace danwa::nn
