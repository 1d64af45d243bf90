#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "danwa/formats.h"
#include "metrics/agreement.h"
#include "metrics/parseval.h"
#include "metrics/statistics.h"

namespace danwa {

struct DocumentScores {
  std::string id;
  bool has_trees = false;  ///< Whether both sides have one. If not, only the segmentation is counted.
  ParsevalCounts standard = {};
  BracketCounts rst_parseval = {};
  /// An arc joins two ranges of characters, so with gold EDUs F1 is the attachment score.
  Counts unlabelled_arcs = {};
  Counts labelled_arcs = {};
};

/// Stands in the confusion matrix for the side that has no bracket at a place.
inline constexpr const char* no_bracket = "(none)";

/// Everything that is counted on one system's predictions. The tables are of standard Parseval.
struct RstScores {
  DependencyScheme scheme = DependencyScheme::li;
  std::vector<DocumentScores> documents = {};
  Confusion confusion = {};
  /// A bracket of 2 EDUs is in class 1, of 3-4 in class 2, of 5-8 in class 3. Where both sides have the
  /// bracket, the gold EDUs count.
  std::map<int, BracketCounts> by_length = {};
  std::optional<Agreement> agreement = {};  ///< Counted only if it is there.

  /// Throws InputError if the texts differ.
  void add(const Document& gold, const Document& predicted);
};

}  // namespace danwa
