#pragma once

#include <functional>
#include <span>
#include <vector>

#include "doc/splits.h"

namespace danwa {

/// A score for each candidate. A softmax over the legal cuts of a span makes them probabilities.
using SplitScorer = std::function<std::vector<float>(std::span<const Split>)>;

struct DecodedSplit {
  Split split;
  float span_probability = 0;
};

// Each decoder returns the inner nodes of a binary tree, whatever the scores are.
//
// `depths` has an entry for each boundary, so one more than there are units: how many of the spans that must
// be nodes (sections, say) have that boundary inside. A span may be cut only at its shallowest boundaries.

/// The cuts of [start, end) that leave every required span whole.
std::vector<int> legal_cuts(std::span<const int> depths, int start, int end);

/// Takes the best cut of each span, from the top. A span's probability is that of the cuts that led to it.
std::vector<DecodedSplit> decode_greedy(std::span<const int> depths, const SplitScorer& scorer);

/// The tree with the most expected spans under the top-down model (minimum Bayes risk). A span's probability
/// is its marginal. Spans less likely than `prune` are not cut further. It takes cubic time.
std::vector<DecodedSplit> decode_mbr(std::span<const int> depths, const SplitScorer& scorer,
                                     float prune = 2e-3F);

/// Turns scores into probabilities in place. A score that is not finite counts as 0.
void softmax(std::span<float> scores);

}  // namespace danwa
