#include "nn/torch/backend.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/_foreach_norm.h>
#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/dropout.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/full.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>
#include <dlfcn.h>

#include <cmath>
#include <mutex>
#include <utility>

#include "danwa/error.h"
#include "nn/adapter.h"
#include "nn/torch/int8_products.h"

namespace danwa::nn {
namespace {

struct TorchStorage {
  at::Tensor values;
  // Adapted weights have these instead.
  std::function<at::Tensor(const at::Tensor&)> base_product = {};
  Tensor down = {};
  Tensor up = {};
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

/// For each element between the first and the last bound, the number of its range.
std::vector<int> owners(std::span<const int> bounds) {
  std::vector<int> all;
  for (std::size_t i = 1; i < bounds.size(); ++i) all.resize(bounds[i] - bounds[0], static_cast<int>(i - 1));
  return all;
}

class Torch final : public TorchBackend {
 public:
  explicit Torch(const TorchOptions& options)
      : device_(options.device), int8_(options.int8), bf16_(options.bf16) {}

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
    at::Tensor y;
    if (const TorchStorage& parts = contents(weights); parts.base_product) {
      // The bias rides along as one more rank, which saves a pass over the outputs.
      const at::Tensor low =
          at::constant_pad_nd(at::linear(read(x), read(parts.down)).mul(adapter_scale), {0, 1}, 1);
      y = parts.base_product(read(x)).addmm_(low, at::cat({read(parts.up), read(bias)}));
    } else if (training_ && int8_ && x.rows >= least_int8_rows && weights.rows >= least_rounded_outputs &&
               weights.rows % 16 == 0 && weights.columns >= least_rounded_outputs &&
               weights.columns % 16 == 0) {
      y = trained_int8_product(read(x), read(weights)).add_(read(bias));
    } else {
      const auto type = weights.rows >= least_rounded_outputs ? product_type() : at::kFloat;
      y = at::linear(read(x).to(type), read(weights).to(type), read(bias).squeeze(0).to(type)).to(at::kFloat);
    }
    if (addend) y.add_(read(addend));
    return wrap(activation == Activation::gelu ? at::gelu(y) : y);
  }

  Tensor layer_norm(const Tensor& x, const Tensor& gain, const Tensor& bias, float epsilon) const override {
    return wrap(at::layer_norm(read(x), {x.columns}, read(gain).squeeze(0), read(bias).squeeze(0), epsilon));
  }

  Tensor attention(const Tensor& projections, int length, int heads) const override {
    const auto parts = read(projections)
                           .to(product_type())
                           .view({projections.rows / length, length, 3, heads, -1})
                           .unbind(2);
    const at::Tensor attended = at::scaled_dot_product_attention(
        parts[0].transpose(1, 2), parts[1].transpose(1, 2), parts[2].transpose(1, 2));
    return wrap(attended.transpose(1, 2).reshape({projections.rows, -1}).to(at::kFloat));
  }

  Tensor lstm(const Tensor& gates, const Tensor& recurrent, bool backward) const override {
    const std::vector<at::Tensor> steps = read(gates).split(1);
    const at::Tensor weights = read(recurrent).t();
    std::vector<at::Tensor> states(steps.size());
    at::Tensor hidden = at::zeros({1, recurrent.columns}, weights.options());
    at::Tensor cell = hidden;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const std::size_t t = backward ? steps.size() - 1 - i : i;
      const auto gate = steps[t].addmm(hidden, weights).chunk(4, 1);
      cell = gate[1].sigmoid().mul(cell).addcmul(gate[0].sigmoid(), gate[2].tanh());
      states[t] = hidden = gate[3].sigmoid().mul(cell.tanh());
    }
    return wrap(at::cat(states));
  }

  Tensor gather_sum(std::span<const Gather> terms) const override {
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
    return wrap(function == Function::reciprocal ? read(x).reciprocal() : read(x).clamp(-30, 30).exp());
  }

  Tensor join_columns(std::span<const Tensor> parts) const override {
    return wrap(at::cat(unwrap(parts), 1));
  }
  Tensor join_rows(std::span<const Tensor> parts) const override { return wrap(at::cat(unwrap(parts), 0)); }

  Tensor dropout(const Tensor& x, float rate) const override {
    return training_ ? wrap(at::dropout(unwrap(x), rate, true)) : x;
  }

  void begin_step(std::uint64_t seed) override {
    at::Generator generator = at::globalContext().defaultGenerator(device_);
    const std::lock_guard lock(generator.mutex());
    generator.set_current_seed(seed);
    training_ = true;
  }

  Tensor adapted(const Stored& base, const Tensor& down, const Tensor& up) const override {
    TorchStorage parts{{}, {}, down, up};
    if (int8_ && base.rows % 16 == 0 && base.columns % 16 == 0) {
      parts.base_product = frozen_int8_product(base);
    } else {
      const at::Tensor weights = unwrap(load(base, Use::product)).to(bf16_ ? at::kBFloat16 : at::kFloat);
      parts.base_product = [weights](const at::Tensor& x) {
        return at::linear(x.to(weights.scalar_type()), weights).to(at::kFloat);
      };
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

  float descend(const Tensor& loss, std::span<const Trained> weights, const AdamW& optimiser, int step,
                double schedule) override {
    training_ = false;
    const at::Tensor total = unwrap(loss).sum();
    total.backward();
    const at::NoGradGuard no_gradients;
    std::vector<const Trained*> reached;
    std::vector<at::Tensor> gradients;
    for (const Trained& trained : weights) {
      at::Tensor& gradient = unwrap(trained.weight).mutable_grad();
      if (!gradient.defined()) continue;
      reached.push_back(&trained);
      gradients.push_back(std::exchange(gradient, {}).contiguous());
    }
    const auto norm = at::stack(at::_foreach_norm(gradients)).norm().item<double>();
    if (!std::isfinite(norm)) throw Error("training diverged; lower the recipe's learning rates");
    const at::Tensor divisor = at::full({}, std::max(1.0, norm / optimiser.clip), total.options());
    const at::Tensor number = at::full({}, step, total.options());
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const Trained& trained = *reached[i];
      at::_fused_adamw_(unwrap(trained.weight), gradients[i], unwrap(trained.mean), unwrap(trained.square),
                        {}, number, trained.rate * schedule, optimiser.beta1, optimiser.beta2,
                        optimiser.weight_decay, 1e-8, false, false, divisor);
    }
    return total.item<float>();
  }

 private:
  static constexpr int least_rounded_outputs = 256;  // Narrower layers give scores, which need the precision.

  static constexpr int least_int8_rows = 128;  // Fewer do not pay for quantising the weights.

  /// Outside a training step, nothing is recorded for gradients.
  at::Tensor read(const Tensor& x) const { return training_ ? unwrap(x) : unwrap(x).detach(); }

  at::ScalarType product_type() const { return training_ && bf16_ ? at::kBFloat16 : at::kFloat; }

  at::Tensor upload(std::span<const float> values) const {
    return at::from_blob(const_cast<float*>(values.data()), {std::ssize(values)}, at::kFloat)
        .to(device_, at::kFloat, false, true);
  }

  at::Tensor upload(std::span<const int> values) const {
    return at::from_blob(const_cast<int*>(values.data()), {std::ssize(values)}, at::kInt)
        .to(device_, at::kLong, false, true);
  }

  at::Device device_;
  bool int8_;
  bool bf16_;
  bool training_ = false;
};

}  // namespace

std::shared_ptr<TorchBackend> make_torch_backend(const TorchOptions& options) {
  // Loaded here and not linked, since it adds seconds to every start.
  if (options.device == "cuda" &&
      (dlopen("libtorch_cuda.so", RTLD_NOW | RTLD_GLOBAL) == nullptr || !at::hasCUDA())) {
    throw UsageError(
        "no CUDA device can be used; check the driver and that LibTorch has CUDA, or use the CPU");
  }
  at::set_num_threads(options.threads);
  return std::make_shared<Torch>(options);
}

bool has_fast_bf16(const std::string& device) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bf16")) return true;
#endif
  return device == "cuda";
}

}  // namespace danwa::nn
