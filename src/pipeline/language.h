#pragma once

#include <span>
#include <string>
#include <vector>

#include "bundle/manifest.h"
#include "danwa/document.h"

namespace danwa {

struct Language {
  std::string code;  ///< As in "de".
  std::string name;  ///< As in "German".
  int percent = 0;   ///< Of the text's letters.
};

/// What a text is written in, by CLD2. Code and markup do not count.
class Languages {
 public:
  explicit Languages(const Document& document);
  /// All of it in one language, given by its code. Throws UsageError for an unknown one.
  explicit Languages(const std::string& code);

  /// The language with the largest share; null if none can be told, as in a list of numbers.
  const Language* first() const { return found_.empty() ? nullptr : found_.data(); }
  /// Whether there is enough text to rely on first().
  bool sure() const { return sure_; }

  /// The index of the first treebank of the commonest language that any of them has, or else -1.
  int best_of(std::span<const Treebank> treebanks) const;
  /// The share of the text in their languages. A treebank of unknown language has them all.
  int percent_in(std::span<const Treebank> treebanks) const;

  /// Whether a model of these treebanks must not be left to it. Short and mixed text never is foreign.
  bool foreign_to(std::span<const Treebank> treebanks) const;

 private:
  std::vector<Language> found_;
  bool sure_ = true;
};

}  // namespace danwa
