#pragma once

#include <span>
#include <string>
#include <vector>

#include "danwa/document.h"
#include "metrics/counts.h"

namespace danwa {

/// For each gold passage, its questions and how many are answered rightly. Throws InputError unless each has
/// one prediction with its id and as many answers.
std::vector<Counts> count_answers(std::span<const Document> gold, std::span<const Document> predicted);

/// The accuracy with its interval and, if there is a baseline, a paired test, as lines of text or one of
/// JSON.
std::string report_accuracy(std::span<const Counts> system, std::span<const Counts> baseline, bool json);

}  // namespace danwa
