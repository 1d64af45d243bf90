#pragma once

#include "train/objective.h"
#include "train/rst_data.h"

namespace danwa::train {

/// Parseval on each treebank's dev documents and, unless it is `brief`, on their gold EDUs too, with the
/// calibration that fits them all. A brief one of several treebanks takes only each one's first documents.
Evaluation evaluate_on_dev(const Bundle& bundle, std::span<const Source> sources, bool brief,
                           Threads& threads);

/// Parseval on gold EDUs, for a parser that takes them as given.
Evaluation evaluate_on_edus(const Bundle& bundle, std::span<const Document> dev, Threads& threads);

}  // namespace danwa::train
