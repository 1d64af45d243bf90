#pragma once

#include <span>

#include "nn/layers.h"
#include "tasks/rst/features.h"
#include "tasks/rst/settings.h"

namespace danwa::rst {

/// Runs of tokens, pooled so that the runs of an EDU that several windows share can be put together.
struct Pieces {
  nn::Tensor first;
  nn::Tensor last;
  nn::Tensor weighted_sum;
  nn::Tensor weight;
  nn::Tensor sum;
};

/// Turns token states into one vector an EDU.
class EduEncoder {
 public:
  EduEncoder(const Settings& settings, nn::Weights& weights);

  /// A piece for each range of rows in `bounds`.
  Pieces pool(const nn::Tensor& states, std::span<const int> bounds) const;

  /// An EDU for each range in `bounds`, which count through the pieces of all `parts`. `lengths` are in
  /// tokens.
  nn::Tensor combine(std::span<const Pieces> parts, std::span<const int> bounds,
                     std::span<const int> lengths) const;

  /// Lets each EDU see the others. `levels` has an entry for each boundary.
  nn::Tensor in_context(const nn::Tensor& edus, std::span<const int> lengths,
                        std::span<const Level> levels) const;

 private:
  const nn::Backend* backend_;
  nn::Linear attention_;
  nn::Linear projection_;
  nn::Tensor features_;
  nn::LayerNorm norm_;
  nn::BiLstm context_;
};

}  // namespace danwa::rst
