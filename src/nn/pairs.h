#pragma once

#include <span>
#include <vector>

#include "nn/layers.h"

namespace danwa::nn {

/// Pairs of rows, in groups: each is one choice among its pairs.
struct Pairs {
  std::vector<int> left;
  std::vector<int> right;
  std::vector<int> bounds = {0};

  void add(int left_row, int right_row) {
    left.push_back(left_row);
    right.push_back(right_row);
  }
  void end_group() { bounds.push_back(static_cast<int>(left.size())); }
  /// A group of `row` with each row from `first` to before `end`.
  void add_group(int row, int first, int end);

  int groups() const { return static_cast<int>(bounds.size()) - 1; }
  /// A group's share of a vector that has an element for each pair.
  template <class Values>
  auto in_group(Values& values, int group) const {
    return std::span(values).subspan(bounds[group], bounds[group + 1] - bounds[group]);
  }
};

/// The index of the largest score.
int best_of(std::span<const float> scores);

/// The share of a word-level head's inputs and hidden units that training drops.
inline constexpr float word_dropout = 0.25F;

/// A layer with GELU, and dropout after it.
class Hidden {
 public:
  Hidden(Weights& weights, const std::string& name, int inputs, int width)
      : backend_(&weights.backend()), linear_(weights, name, inputs, width) {}

  Tensor operator()(const Tensor& x, const Tensor& addend = {}) const {
    return backend_->dropout(linear_(x, Activation::gelu, addend), word_dropout);
  }

 private:
  const Backend* backend_;
  Linear linear_;
};

/// The deep biaffine scorer of Dozat and Manning 2017, equation 6, with a term for how far the right row is
/// from the left one. A pair costs two dot products, so it serves where there are many.
class Biaffine {
 public:
  Biaffine(Weights& weights, const std::string& name, int inputs, int width);

  /// A column with a score for each pair of rows of `x`.
  Tensor operator()(const Tensor& x, const Pairs& pairs) const;

 private:
  const Backend* backend_;
  Hidden left_;
  Hidden right_;
  Linear form_;
  Tensor offsets_;
};

/// An MLP on two rows, their product and features of the pair (Lee et al. 2017, section 4).
class PairScorer {
 public:
  struct Shape {
    int inputs = 0;
    int product = 0;
    int hidden = 0;
    int features = 0;
    int outputs = 0;
  };

  PairScorer(Weights& weights, const std::string& name, const Shape& shape);

  /// A row of scores for each pair of rows of `x`, added to `addend` if that is given. Each list in
  /// `features` has a number below Shape::features for each pair.
  Tensor operator()(const Tensor& x, const Pairs& pairs, std::span<const std::vector<int>> features,
                    const Tensor& addend = {}) const;

 private:
  const Backend* backend_;
  Linear left_;
  Linear right_;
  Linear factor_;
  Tensor features_;
  Hidden hidden_;
  Linear output_;
};

}  // namespace danwa::nn
