#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "metrics/counts.h"

namespace danwa {

// Each takes one Counts a document. The random draws have a fixed seed, so a result can be repeated.

Counts total_of(std::span<const Counts> documents);

/// The mean F1 of the documents that have anything to count.
double macro_f1(std::span<const Counts> documents);

struct Interval {
  double low = 0;
  double high = 0;
};

/// The 95% interval of the micro F1, from resampling the documents.
Interval bootstrap_interval(std::span<const Counts> documents);

struct Difference {
  double f1 = 0;      ///< The system's micro F1 less the baseline's.
  Interval interval;  ///< 95%, from resampling the same documents for both.
  double p = 1;       ///< Two-sided, from swapping the two at random in each document (Noreen 1989).
};

Difference paired_test(std::span<const Counts> system, std::span<const Counts> baseline);

/// How often one side's label (first) met the other's (second).
using Confusion = std::map<std::pair<std::string, std::string>, std::int64_t>;

/// Cohen's kappa. It is 1 if the sides never disagree.
double kappa(const Confusion& confusion);

}  // namespace danwa
