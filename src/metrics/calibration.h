#pragma once

#include <span>
#include <vector>

#include "danwa/document.h"

namespace danwa {

struct Confidence {
  float probability = 0;
  bool right = false;
};

struct Confidences {
  std::vector<Confidence> spans;   ///< Of the inner nodes below the root.
  std::vector<Confidence> labels;  ///< Of the inner nodes whose span is right.

  /// Adds those of a parser's binary tree. Throws InputError if the texts differ.
  void add(const Document& gold, const Document& predicted);
};

/// The mean distance between confidence and accuracy over ten bins of equal width (Naeini et al. 2015).
double expected_calibration_error(std::span<const Confidence> confidences);

/// A straight line in log odds (Platt 1999).
struct Calibration {
  double slope = 1;
  double intercept = 0;

  /// The most likely one, drawn slightly toward the identity so that few or separable cases give a finite
  /// one.
  static Calibration fit(std::span<const Confidence> confidences);
  float operator()(float probability) const;
};

/// Raises probabilities to the power at which, summing to 1 again, the largest comes nearest to `largest`.
void temper(std::span<float> probabilities, float largest);

}  // namespace danwa
