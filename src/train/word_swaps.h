#pragma once

#include <map>

#include "danwa/document.h"
#include "train/random.h"

namespace danwa::train {

/// Makes new sentences for the same DRSs, which name their names and nouns by position.
class WordSwaps {
 public:
  /// The sentences have position tokens, and outlive it.
  explicit WordSwaps(const std::vector<Document>& sentences);

  /// A sentence in which each name or noun has, by this chance, given way to another of its kind.
  Document operator()(int sentence, double chance, Random& random) const;

 private:
  struct Place {
    int sentence = 0;
    int word = 0;
  };

  const std::vector<Document>* sentences_;
  std::vector<std::map<int, std::string>> kinds_;     // By sentence and word.
  std::map<std::string, std::vector<Place>> places_;  // One for each different word.
};

}  // namespace danwa::train
