#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "tasks/rst/levels.h"

namespace danwa::rst {

/// The features of the two-stage parser of Wang, Li and Wang 2017, hashed. It follows the nuclei of the spans
/// that are made, so one serves one parse.
class SvmFeatures {
 public:
  /// Needs `edus` and parsed `words`. There are 2 to the `bits` features.
  SvmFeatures(const Document& document, int bits);

  /// Those of the first stage, which makes the tree with its nuclearity. Both items are EDUs or were joined.
  std::vector<int> of_state(Split state) const;
  /// Says what the state's items would make, in case they are reduced.
  void join(Split state, Nuclearity nuclearity);

  /// Those of the second stage, which gives a joined node its relation.
  std::vector<int> of_node(Split node) const;
  Nuclearity nuclearity_of(Split node) const { return joined_.at({node.start, node.end}).nuclearity; }
  /// Which of the three relation classifiers is the node's: within a sentence, within a paragraph, or above.
  int classifier_of(Split node) const;

 private:
  using Hash = std::uint64_t;

  struct Edu {
    std::array<Hash, 9> ends = {};  // The first two and last two words and tags, and the first three words.
    std::array<Hash, 4> head =
        {};             // The word that heads it: its lemma, tag and relation, and its own head's lemma.
    int head_edu = -1;  // Where that word's own head lies.
    std::vector<Hash> lemmas = {};
  };
  struct Subtree {
    int nucleus = 0;  // The EDU that heads it.
    Nuclearity nuclearity = Nuclearity::nn;
    int height = 0;
  };

  Subtree subtree(int start, int end) const;

  std::vector<Edu> edus_;
  Organisation organisation_;
  std::map<std::pair<int, int>, Subtree> joined_;
  int bits_;
};

}  // namespace danwa::rst
