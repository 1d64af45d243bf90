#pragma once

#include <variant>

#include "tasks/reading/passage.h"

namespace danwa::reading {

/// The graph half of Graph_RC (Kosaka et al., section 3.2): layers on the words' level, then on the EDUs'.
class GraphEncoder {
 public:
  GraphEncoder(const Settings& settings, nn::Weights& weights);

  /// The nodes to pool, passage after passage: one for each of its `summary`. `words` has a row for each
  /// word.
  nn::Tensor operator()(std::span<const Passage* const> passages, const nn::Tensor& words) const;

 private:
  struct Layer {
    nn::LayerNorm norm;
    std::variant<nn::Rgcn, nn::Gat> convolution;
  };

  nn::Tensor convolved(nn::Tensor nodes, std::span<const Layer> layers,
                       std::span<const Passage* const> passages, Level Passage::*level) const;

  const nn::Backend* backend_;
  nn::Linear projection_;
  nn::Tensor hubs_;  // What a hub and a mini-hub start from.
  std::vector<Layer> lower_;
  std::vector<Layer> upper_;
  nn::LayerNorm norm_;
};

}  // namespace danwa::reading
