#pragma once

#include <array>
#include <span>

#include "nn/layers.h"
#include "tasks/rst/features.h"
#include "tasks/rst/settings.h"

namespace danwa::rst {

/// The leaves of a parse: EDUs or, at the top of a long text, runs of them. Each has a row in the tensors.
struct Units {
  nn::Tensor first;  ///< The vector of its first EDU.
  nn::Tensor last;
  nn::Tensor mean;
  std::vector<int> bounds;    ///< The units' ranges of EDUs, from 0.
  std::vector<Level> levels;  ///< For each boundary between EDUs.

  static Units of_edus(const nn::Tensor& edus, std::vector<Level> levels) {
    return {edus, edus, edus, nn::indices(0, edus.rows + 1), std::move(levels)};
  }
};

/// Scores a split in constant time, from tables with a row for each unit.
class SpanScorer {
 public:
  SpanScorer(const Sizes& sizes, const std::string& name, int outputs, nn::Weights& weights);

  struct Tables {
    std::array<nn::Tensor, 4> ends;  ///< First and last of the left side, then of the right.
    std::array<nn::Tensor, 4> sums;  ///< Prefix sums for the left and right mean, then for their product.
    std::vector<int> edus;           ///< Before each boundary.
    std::vector<Level> levels;       ///< At each boundary.
    std::vector<std::array<int, 3>> starts;  ///< EDUs, sentences and paragraphs begun before each boundary.
  };

  Tables tables(const Units& units) const;

  /// A row for each split.
  nn::Tensor operator()(const Tables& tables, std::span<const Split> splits) const;

 private:
  const nn::Backend* backend_;
  std::vector<nn::Linear> ends_;
  std::vector<nn::Linear> means_;
  nn::Tensor features_;
  nn::Linear product_;
  nn::Linear output_;
};

}  // namespace danwa::rst
