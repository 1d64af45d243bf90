#pragma once

#include <string>

#include "nn/backend.h"

namespace danwa::nn {

/// A weight that a network asks for, and how training starts it if nothing is stored.
struct Parameter {
  std::string name;
  Use use = Use::row;
  int rows = 1;
  int columns = 0;
  float mean = 0;
  float deviation = 0;
};

/// Where a network gets its weights while it is built: a bundle, or the trainer.
class Weights {
 public:
  virtual ~Weights() = default;
  /// It must outlive the network.
  virtual const Backend& backend() const = 0;
  virtual Tensor get(const Parameter& parameter) = 0;
};

/// The array of the parameter's name, with its scales. Throws ModelError if it is missing or misshapen.
Stored find_stored(const Arrays& arrays, const Parameter& parameter, const std::string& place);

class StoredWeights : public Weights {
 public:
  StoredWeights(const Backend& backend, const Arrays& arrays, std::string place)
      : backend_(backend), arrays_(arrays), place_(std::move(place)) {}

  const Backend& backend() const override { return backend_; }
  Tensor get(const Parameter& parameter) override {
    return backend_.load(find_stored(arrays_, parameter, place_), parameter.use);
  }

 private:
  const Backend& backend_;
  const Arrays& arrays_;
  std::string place_;
};

}  // namespace danwa::nn
