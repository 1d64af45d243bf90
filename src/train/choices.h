#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "nn/torch/backend.h"
#include "structure/split_decoders.h"

namespace danwa::train {

/// Weighted choices, each among a run of scores.
struct Choices {
  std::vector<int> bounds = {0};
  std::vector<float> targets;

  void add(int options, int right, float weight) {
    targets.resize(targets.size() + options);
    targets[bounds.back() + right] = weight;
    bounds.push_back(static_cast<int>(targets.size()));
  }

  void append(const Choices& more, float weight) {
    for (std::size_t i = 1; i < more.bounds.size(); ++i)
      bounds.push_back(static_cast<int>(targets.size()) + more.bounds[i]);
    for (const float target : more.targets) targets.push_back(weight * target);
  }

  /// Spreads each choice's weight by the softmax of a teacher's scores.
  void soften(std::vector<float> scores) {
    for (std::size_t i = 1; i < bounds.size(); ++i) {
      const auto run = std::span(scores).subspan(bounds[i - 1], bounds[i] - bounds[i - 1]);
      float weight = 0;
      for (int at = bounds[i - 1]; at < bounds[i]; ++at) weight += targets[at];
      softmax(run);
      for (float& target : run) target *= weight;
    }
    targets = std::move(scores);
  }

  /// A column of hinge losses: by how much the right choice fails to lead the best other one by 1.
  nn::Tensor margin_loss(const nn::TorchBackend& backend, const nn::Tensor& scores) const {
    const std::vector<float> values = backend.values(scores);
    std::vector<float> signs(values.size());
    float margins = 0;
    for (std::size_t i = 1; i < bounds.size(); ++i) {
      const auto right = static_cast<int>(
          std::max_element(&targets[bounds[i - 1]], targets.data() + bounds[i]) - targets.data());
      const auto with_cost = [&](int at) { return values[at] + (at == right ? 0.0F : 1.0F); };
      const int rival = std::ranges::max(nn::indices(bounds[i - 1], bounds[i]), {}, with_cost);
      if (rival == right) continue;
      margins += signs[rival] = targets[right];
      signs[right] = -targets[right];
    }
    const nn::Tensor ones = backend.constant(std::vector<float>(scores.columns, 1), scores.columns);
    return backend.linear(backend.multiply(scores, backend.constant(signs, scores.columns)), ones,
                          backend.constant(std::array{margins / scores.rows}, 1), nn::Activation::none, {});
  }

  nn::Tensor loss(const nn::TorchBackend& backend, const nn::Tensor& scores) const {
    return backend.cross_entropy(scores, bounds, targets);
  }
};

}  // namespace danwa::train
