#pragma once

#include "tasks/rst/edu_encoder.h"
#include "tasks/rst/segmenter.h"
#include "tasks/rst/span_scorer.h"

namespace danwa::rst {

/// The joint segmenter and parser's layers, for parsing and training alike.
struct Network {
  Network(Settings given, const SpecialTokens& special, nn::Weights& weights)
      : settings(std::move(given)),
        backend(weights.backend()),
        segmenter(settings, special, weights),
        edus(settings, weights),
        splits(settings.sizes, "splits", 1, weights),
        labels(settings.sizes, "labels", static_cast<int>(settings.labels.size()), weights) {}

  Settings settings;
  const nn::Backend& backend;
  Segmenter segmenter;
  EduEncoder edus;
  SpanScorer splits;
  SpanScorer labels;
};

}  // namespace danwa::rst
