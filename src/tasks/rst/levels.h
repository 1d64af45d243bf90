#pragma once

#include <array>
#include <vector>

#include "doc/splits.h"
#include "tasks/rst/features.h"

namespace danwa::rst {

/// Whether each EDU starts a sentence. Where a document has no sentences, end punctuation tells.
std::vector<bool> edus_that_start_sentences(const Document& document);

/// For each boundary of a document that has EDUs, its edges included.
std::vector<Level> levels_of(const Document& document);

/// `depths` (see split_decoders.h) that also keep whole each sentence if `hierarchy` is 2, and each paragraph
/// too if it is 3.
std::vector<int> with_hierarchy(std::vector<int> depths, const std::vector<Level>& levels, int hierarchy);

/// How a shift-reduce state lies among sentences and paragraphs.
class Organisation {
 public:
  static constexpr int feature_count = 10;
  static constexpr int value_count = nn::bucket_count;

  explicit Organisation(std::vector<Level> levels);

  /// The levels of the boundaries round the stack's two items and the queue's head, then the size of each
  /// item in EDUs, sentences and paragraphs.
  std::array<int, feature_count> features(Split state) const;

 private:
  std::vector<Level> levels_;
  std::array<std::vector<int>, 3> before_;  // For each level, the boundaries before each one that reach it.
};

}  // namespace danwa::rst
