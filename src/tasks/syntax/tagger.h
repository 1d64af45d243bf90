#pragma once

#include "nn/pairs.h"
#include "nn/word_vectors.h"
#include "tasks/syntax/labels.h"
#include "tasks/syntax/sizes.h"

namespace danwa::syntax {

/// Chooses each word's tags and the rule for its lemma.
class Tagger {
 public:
  struct Scores {
    std::vector<nn::Tensor> tags;  ///< For each of tag_columns, a row a word.
    nn::Pairs fitting;             ///< For each word, the rules that fit it.
    nn::Tensor rules;              ///< A row for each of those; absent if there is none.
  };

  /// The columns that are to be filled.
  struct Wanted {
    std::array<bool, tag_columns.size()> tags = {};
    bool lemmas = false;
  };

  /// `labels` must outlive it.
  Tagger(int width, const Sizes& sizes, const Labels& labels, nn::Weights& weights);

  Scores scores(const Document& document, const nn::WordVectors& words) const;

  /// The columns that the document lacks.
  static Wanted lacking(const Document& document);
  void tag(Document& document, const nn::WordVectors& words, const Wanted& wanted) const;

 private:
  const nn::Backend* backend_;
  const Labels* labels_;
  nn::Hidden hidden_;
  nn::Tensor rules_;
  std::vector<nn::Linear> outputs_;
};

}  // namespace danwa::syntax
