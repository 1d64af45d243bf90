#pragma once

#include <vector>

#include "nn/cpu/kernels.h"

namespace danwa::nn::cpu {

/// Backend::gru() and its gradient, for every backend.
class GruPass {
 public:
  /// Works out the states. `recurrent` must last as long as this.
  GruPass(const Kernels& kernels, const Strided& gates, const Strided& recurrent, int chain, Steps steps,
          std::span<const Link> links, const Strided& states);

  /// From the gradient of the states, which it changes, to those of the inputs. The last must be zero.
  void backward(const Strided& of_states, const Strided& of_gates, const Strided& of_recurrent);

 private:
  std::span<const Link> links_to(int row) const;
  Strided memory(int first, int count);
  Strided sums(int first, int count);

  const Kernels& kernels_;
  Strided recurrent_;
  int chain_;
  int width_;
  Steps steps_;
  std::vector<Link> links_;
  // In the order of the steps.
  Matrix memory_;
  Matrix sums_;   // The memory's share of the gates.
  Matrix gates_;  // After their activations.
};

}  // namespace danwa::nn::cpu
