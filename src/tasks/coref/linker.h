#pragma once

#include "base/threads.h"
#include "tasks/coref/anchors.h"
#include "tasks/coref/mentions.h"

namespace danwa::coref {

/// An anchor looks for its antecedent among this many anchors before it, and a name also at its last
/// namesake.
inline constexpr int antecedent_reach = 512;

/// Scores antecedents coarse to fine (Lee et al. 2018). An anchor paired with itself stands for having none.
/// `x` has a row for each anchor.
class Linker {
 public:
  Linker(int width, int hidden, int narrow, nn::Weights& weights);

  /// For each row from `first` to before `end`, a group of the rows within its reach, and last itself.
  static nn::Pairs possible_antecedents(int first, int end);
  nn::Tensor coarse_scores(const nn::Tensor& x, const nn::Pairs& pairs) const { return coarse_(x, pairs); }

  /// For each of those groups: its best few, the anchor's namesake, and last itself.
  static nn::Pairs shortlist(const nn::Pairs& possible, std::span<const float> scores,
                             std::span<const Anchor> anchors);
  nn::Tensor fine_scores(const nn::Tensor& x, const nn::Pairs& pairs, std::span<const Anchor> anchors) const;

  /// The entities of a whole document's candidates, in time and memory linear in their number.
  std::vector<Entity> link(const Document& document, std::span<const Candidate> candidates,
                           std::span<const std::string> types, Threads& threads) const;

 private:
  const nn::Backend* backend_;
  nn::Biaffine coarse_;
  nn::PairScorer fine_;
};

}  // namespace danwa::coref
