#pragma once

#include <functional>

#include "tasks/rst/scorers/tree_model.h"

namespace danwa::rst {

/// A text that ends in a colon, and all that may follow it after a space.
struct Prompt {
  std::string text;
  std::vector<std::string> answers;
};

/// The prompts of Maekawa et al. 2024, section 3.2. A span of more than `span_characters` characters is shown
/// by half as many from each end, less any part of a word, with " ... " between.
class Prompts {
 public:
  /// `labels` must outlive it.
  Prompts(const Document& document, const Labels& labels, int span_characters);

  /// The answers are shift and reduce.
  Prompt action(Split state) const;
  Prompt nuclearity(Split node) const;
  /// The answers are the relations that go with the nuclearity.
  Prompt relation(Split node, Nuclearity nuclearity) const;

  static const char* answer_for(Nuclearity nuclearity);

 private:
  std::string span(int start, int end) const;
  std::string spans(Split node) const;

  const Labels* labels_;
  int span_characters_;
  std::string text_;                 // The EDUs' prose, with a space after each.
  std::vector<std::size_t> starts_;  // Of each EDU in it, then its size.
};

/// The probability of each of a prompt's answers, of which there are two or more.
using Chooser = std::function<std::vector<float>(const Prompt&)>;

/// A shift-reduce scorer that asks `choose`. It asks nothing that has only one legal answer.
TreeScorer prompted_scorer(const Document& document, const Labels& labels, int span_characters,
                           const Chooser& choose);

}  // namespace danwa::rst
