#pragma once

#include <string>

#include "danwa/evaluate.h"
#include "metrics/rst_scores.h"

namespace danwa {

/// The scores with the four things that they depend on: Parseval variant, labels, binarisation and EDUs.
/// `baseline` is null, or has the same documents in the same order.
std::string write_report(const RstScores& scores, const RstScores* baseline, const EvaluateOptions& options);

}  // namespace danwa
