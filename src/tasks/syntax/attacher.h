#pragma once

#include "nn/pairs.h"
#include "nn/word_vectors.h"
#include "tasks/syntax/labels.h"
#include "tasks/syntax/sizes.h"

namespace danwa::syntax {

/// The dependency parser. A word paired with itself stands for the root.
class Attacher {
 public:
  /// `labels` must outlive it.
  Attacher(int width, const Sizes& sizes, const Labels& labels, nn::Weights& weights);

  /// For each row from `first` to before `end`, a group of the rows that may be its head.
  static nn::Pairs possible_heads(const nn::WordVectors& words, int first, int end);
  nn::Tensor arc_scores(const nn::WordVectors& words, const nn::Pairs& arcs) const {
    return arcs_(words.rows, arcs);
  }

  /// Each word that has a head, with that head.
  static nn::Pairs arcs_in(const Document& document, const nn::WordVectors& words);
  nn::Tensor relation_scores(const nn::WordVectors& words, const nn::Pairs& arcs) const;

  /// Gives each sentence a tree with one root, in time and memory near linear in its length.
  void attach(Document& document, const nn::WordVectors& words) const;

 private:
  const nn::Backend* backend_;
  const Labels* labels_;
  nn::Biaffine arcs_;
  nn::PairScorer relations_;
};

}  // namespace danwa::syntax
