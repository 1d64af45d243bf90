#pragma once

#include <memory>
#include <span>

#include "base/threads.h"
#include "bundle/bundle.h"
#include "danwa/parser.h"
#include "nn/backend.h"
#include "structure/split_decoders.h"
#include "tasks/rst/labels.h"

namespace danwa::rst {

/// The most EDUs for a TreeModel that scores splits, whose time may grow with their square.
inline constexpr int max_split_edus = 2000;

enum class Search {
  splits,         ///< From the top, by the decoder that is asked for.
  greedy_splits,  ///< From the top, for scores that were not trained as probabilities.
  shift_reduce
};

/// What a model makes of one document, which must outlive it. One thread calls it.
struct TreeScorer {
  SplitScorer structure;  ///< As the search's decoder takes it.
  SplitScorer labels;     ///< For each node of the finished tree, the probability of each label.
};

/// A scorer of trees over given EDUs. Any number of threads may share one.
class TreeModel {
 public:
  struct Traits {
    Search search = Search::splits;
    Labels labels;
    int hierarchy = 1;  ///< See with_hierarchy().
    bool needs_words = false;
    bool has_probabilities = true;  ///< Else its numbers only rank, and trees get none.
  };

  virtual ~TreeModel() = default;
  /// Needs two or more `edus`.
  virtual TreeScorer read(const Document& document, Threads& threads) const = 0;

  Traits traits;
};

/// Of any RST architecture. Throws ModelError.
std::unique_ptr<TreeModel> load_tree_model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend);

/// Gives the document a tree over its EDUs, by the mean of the models' distributions (Kobayashi 2023, section
/// 3.4). They all shift and reduce, or none does. Throws LimitError past max_split_edus.
void parse_edus(Document& document, std::span<const TreeModel* const> models, Decoder decoder, int top_k,
                Threads& threads);

}  // namespace danwa::rst
