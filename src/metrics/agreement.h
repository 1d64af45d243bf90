#pragma once

#include "metrics/brackets.h"
#include "metrics/statistics.h"

namespace danwa {

/// How far two annotators agree, summed over documents. Swapping the two changes no score.
struct Agreement {
  Confusion boundaries;  ///< "yes" or "no" at each gap between words.
  /// Standard Parseval on the units that both segmentations delimit: a bracket counts if it starts and ends
  /// at shared boundaries and has one inside.
  BracketCounts shared;
  Confusion nuclearity;  ///< Of the brackets that both have.
  Confusion relation;

  void add_segmentation(const Alignment& alignment);
  void add_trees(const Alignment& alignment, Brackets gold, Brackets predicted);
};

}  // namespace danwa
