#pragma once

#include <array>
#include <cmath>
#include <string>

#include "nn/weights.h"

namespace danwa::nn {

inline Tensor embedding(Weights& weights, const std::string& name, int rows, int width,
                        float deviation = 0.1F) {
  return weights.get({name, Use::table, rows, width, 0, deviation});
}

/// The deviation of a uniform draw from ±1/√inputs, with which PyTorch starts its layers.
inline float starting_deviation(int inputs) { return 1 / std::sqrt(3.0F * static_cast<float>(inputs)); }

class Linear {
 public:
  Linear(Weights& weights, const std::string& name, int inputs, int outputs, bool biased = true)
      : backend_(&weights.backend()),
        weights_(
            weights.get({name + ".weight", Use::product, outputs, inputs, 0, starting_deviation(inputs)})),
        bias_(biased ? weights.get({name + ".bias", Use::row, 1, outputs}) : Tensor()) {}

  Tensor operator()(const Tensor& x, Activation activation = Activation::none,
                    const Tensor& addend = {}) const {
    return backend_->linear(x, weights_, bias_, activation, addend);
  }

 private:
  const Backend* backend_;
  Tensor weights_;
  Tensor bias_;
};

class LayerNorm {
 public:
  LayerNorm(Weights& weights, const std::string& name, int width, double epsilon = 1e-5, bool centred = true)
      : backend_(&weights.backend()),
        gain_(weights.get({name + ".weight", Use::row, 1, width, 1})),
        bias_(centred ? weights.get({name + ".bias", Use::row, 1, width}) : Tensor()),
        epsilon_(static_cast<float>(epsilon)) {}

  Tensor operator()(const Tensor& x) const { return backend_->layer_norm(x, gain_, bias_, epsilon_); }

 private:
  const Backend* backend_;
  Tensor gain_;
  Tensor bias_;
  float epsilon_;
};

class Lstm {
 public:
  Lstm(Weights& weights, const std::string& name, int inputs, int width, bool backward)
      : backend_(&weights.backend()),
        input_(weights, name + ".input", inputs, 4 * width),
        recurrent_(
            weights.get({name + ".recurrent", Use::product, 4 * width, width, 0, starting_deviation(width)})),
        backward_(backward) {}

  /// Over each range of rows in `bounds`. See Backend::lstm() for `state`.
  Tensor operator()(const Tensor& x, std::span<const int> bounds, Tensor* state = nullptr) const {
    return backend_->lstm(input_(x), recurrent_, Steps(bounds, backward_), state);
  }

 private:
  const Backend* backend_;
  Linear input_;
  Tensor recurrent_;
  bool backward_;
};

/// The forward states beside the backward ones; each is `width` wide.
class BiLstm {
 public:
  BiLstm(Weights& weights, const std::string& name, int inputs, int width)
      : backend_(&weights.backend()),
        forward_(weights, name + ".forward", inputs, width, false),
        backward_(weights, name + ".backward", inputs, width, true) {}

  Tensor operator()(const Tensor& x, std::span<const int> bounds) const {
    return backend_->join_columns(std::array{forward_(x, bounds), backward_(x, bounds)});
  }

 private:
  const Backend* backend_;
  Lstm forward_;
  Lstm backward_;
};

}  // namespace danwa::nn
