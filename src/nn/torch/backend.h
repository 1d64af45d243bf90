#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "nn/backend.h"

namespace danwa::nn {

struct TorchOptions {
  std::string device = "cpu";  ///< "cpu" or "cuda".
  int threads = 1;             ///< Inside an operation; LibTorch has one setting for the whole process.
  bool own_kernels = false;    ///< Training runs on the `cpu` backend's kernels, large products in int8.
  bool bf16 = false;           ///< Large products and attention in bfloat16 while training.
};

/// A weight with AdamW's running means of its gradient and of the gradient's square.
struct Trained {
  Tensor weight;
  Tensor mean;
  Tensor square;
  float rate = 0;
};

struct Optimiser {
  double beta1 = 0.9;
  double beta2 = 0.98;
  double weight_decay = 0.05;
  double clip = 2;       ///< The largest norm of the whole gradient.
  bool adagrad = false;  ///< AdaGrad in AdamW's place, at a constant rate and without decay.
};

/// The op set on LibTorch, with what training adds to it. This header is free of LibTorch's.
class TorchBackend : public Backend {
 public:
  /// From here to descend(), the calling thread records gradients and drops out, drawing from `seed`.
  virtual void begin_step(std::uint64_t seed) = 0;

  /// Takes step number `step` (from 1) down the gradient of `loss`, at `schedule` times each weight's rate.
  /// Returns the loss. Throws Error, and changes nothing, if the gradient is not finite.
  virtual float descend(const Tensor& loss, std::span<const Trained> weights, const Optimiser& optimiser,
                        int step, double schedule) = 0;

  /// Weights for linear() that are `base`, which stays as it is, plus an adapter; see adapter.h. With `nf4`
  /// the base is rounded to that, and LibTorch's kernels keep only its four bits.
  virtual Tensor adapted(const Stored& base, const Tensor& down, const Tensor& up,
                         bool nf4 = false) const = 0;

  /// Marks a loaded weight as one that training changes.
  virtual void track(const Tensor& weight) = 0;

  /// Minus the sum of `targets` times the log of a softmax over each range of `bounds`. Both index the
  /// elements of `scores`, row by row. The result is 1 x 1.
  virtual Tensor cross_entropy(const Tensor& scores, std::span<const int> bounds,
                               std::span<const float> targets) const = 0;
};

/// Throws UsageError if the device is not there.
std::shared_ptr<TorchBackend> make_torch_backend(const TorchOptions& options);

}  // namespace danwa::nn
