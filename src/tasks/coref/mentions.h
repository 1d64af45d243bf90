#pragma once

#include <string>
#include <vector>

#include "danwa/document.h"
#include "nn/pairs.h"
#include "nn/word_vectors.h"

namespace danwa::coref {

// One word, its anchor, stands for a mention (Dobrovolskii 2021). That is its head, except where a smaller
// mention has the same head, as "Tom" has in "Tom and Mary": then it is the conjunction (D'Oosterlinck et al.
// 2023).

/// The columns of MentionFinder::Scores::kinds.
enum AnchorKind { no_anchor, head_anchor, conjunction_anchor, anchor_kinds };

struct AnchoredMention {
  int anchor = 0;
  Mention mention;
  int entity = 0;
};

/// A document's mentions in the order of their anchors, without the few that have none.
std::vector<AnchoredMention> anchored_mentions(const Document& document);

/// A word that may be an anchor.
struct Candidate {
  int anchor = 0;
  Mention mention;
  float probability = 0;
  std::vector<float> types = {};  ///< The probability of each.
  std::vector<float> vector = {};
};

/// Finds anchors, and their mentions' ends and entity types.
class MentionFinder {
 public:
  struct Scores {
    nn::Tensor kinds;
    nn::Tensor types;
  };
  /// For each anchor, a group of the rows that may be one end of its mention.
  struct Ends {
    nn::Pairs pairs;
    nn::Tensor scores;
  };

  MentionFinder(int width, int hidden, int narrow, int types, nn::Weights& weights);

  /// A row for each word.
  Scores scores(const nn::WordVectors& words) const;
  /// The first and the last words. `anchors` are rows.
  std::array<Ends, 2> ends(const nn::WordVectors& words, std::span<const int> anchors) const;

  /// In the order of their anchors; no two have one span. The words must have their heads.
  std::vector<Candidate> find(const Document& document, const nn::WordVectors& words) const;

 private:
  const nn::Backend* backend_;
  nn::Hidden hidden_;
  nn::Linear kinds_;
  nn::Linear types_;
  nn::Biaffine first_;
  nn::Biaffine last_;
};

}  // namespace danwa::coref
