#include "metrics/calibration.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "doc/splits.h"
#include "metrics/brackets.h"
#include "structure/binarise.h"

namespace danwa {
namespace {

double log_odds(double probability) {
  probability = std::clamp(probability, 1e-4, 1 - 1e-4);
  return std::log(probability / (1 - probability));
}

}  // namespace

void Confidences::add(const Document& gold, const Document& predicted) {
  const Alignment alignment = align(gold, predicted);
  const std::vector<LabelledSplit> nodes = splits_of(predicted.rst);
  const Brackets found = split_brackets(predicted.rst, alignment.predicted.units);
  for_each_place(split_brackets(binarise(gold.rst), alignment.gold.units), found,
                 [&](const Bracket* wanted, const Bracket* given) {
                   if (given == nullptr) return;
                   const LabelledSplit& node = nodes.at(given - found.data());
                   BracketCounts counts;
                   counts.add(wanted, given);
                   if (node.span_probability) spans.push_back({*node.span_probability, wanted != nullptr});
                   if (node.label_probability && wanted != nullptr) {
                     labels.push_back({*node.label_probability, counts.full.matched > 0});
                   }
                 });
}

double expected_calibration_error(std::span<const Confidence> confidences) {
  std::array<double, 10> excess = {};
  for (const auto& [probability, right] : confidences) {
    excess[std::clamp(static_cast<int>(probability * 10), 0, 9)] += probability - static_cast<double>(right);
  }
  double total = 0;
  for (const double bin : excess) total += std::abs(bin);
  return confidences.empty() ? 0 : total / static_cast<double>(confidences.size());
}

Calibration Calibration::fit(std::span<const Confidence> confidences) {
  // Newton's method with a bound on the curvature in its place, which cannot overshoot (Böhning 1992).
  Calibration line;
  for (int round = 0; round < 300; ++round) {
    double by_slope = line.slope - 1;
    double by_intercept = line.intercept;
    double squares = 1;
    double sum = 0;
    double count = 1;
    for (const auto& [probability, right] : confidences) {
      const double x = log_odds(probability);
      const double error = line(probability) - static_cast<double>(right);
      by_slope += error * x;
      by_intercept += error;
      squares += x * x / 4;
      sum += x / 4;
      count += 0.25;
    }
    const double determinant = squares * count - sum * sum;
    line.slope -= (count * by_slope - sum * by_intercept) / determinant;
    line.intercept -= (squares * by_intercept - sum * by_slope) / determinant;
  }
  return line;
}

float Calibration::operator()(float probability) const {
  return static_cast<float>(1 / (1 + std::exp(-slope * log_odds(probability) - intercept)));
}

void temper(std::span<float> probabilities, float largest) {
  const double top = *std::ranges::max_element(probabilities);
  std::vector<double> gaps;
  for (const float probability : probabilities) gaps.push_back(std::log(std::max(probability / top, 1e-30)));
  // The log of the sum is convex in the power, so Newton's method rises to the root from 0.
  constexpr int most_steps = 30;
  double power = 0;
  double sum = 0;
  for (int step = 0; step < most_steps; ++step) {
    double slope = sum = 0;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      const double weight = std::exp(power * gaps[i]);
      probabilities[i] = static_cast<float>(weight);
      sum += weight;
      slope += weight * gaps[i];
    }
    const double excess = std::log(sum * largest);
    if (excess < 1e-6 || slope > -1e-12) break;
    power -= excess * sum / slope;
  }
  for (float& probability : probabilities) probability = static_cast<float>(probability / sum);
}

}  // namespace danwa
