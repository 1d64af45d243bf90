#pragma once

#include <optional>
#include <unordered_map>

#include "base/threads.h"
#include "bundle/bundle.h"
#include "nn/backend.h"
#include "tasks/relations/knowledge.h"

namespace danwa::relations {

inline constexpr const char* coreference_label = "Coreference";
/// The static word vectors, after a first row for all other words. Training leaves them as they are.
inline constexpr const char* word_vectors_name = "frozen.word_vectors";

/// A relation's arguments as one sequence, each between two markers (Kishimoto et al. 2018, section 4.1.2).
struct WordGraph {
  struct Edge {
    int from = 0;
    int to = 0;  ///< After `from`.
    int label = 0;

    auto operator<=>(const Edge&) const = default;
  };

  std::vector<int> words;  ///< Rows of the vectors; 0 for a marker.
  int second = 0;          ///< Where Arg2's opening marker stands.
  std::vector<Edge> edges = {};

  /// Of the edges of one label that enter a word, the shortest. They lead `backward` if it says so.
  std::vector<Edge> nearest(bool backward) const;
};

/// Builds the graphs of a document's relations.
class WordGraphs {
 public:
  struct Options {
    std::vector<std::string> words;   ///< Those that have vectors.
    int width = 0;                    ///< Of the vectors.
    std::vector<std::string> labels;  ///< Edges with other labels are left out.
    int neighbours = 0;               ///< How many similar words stand in for each.
  };

  /// `bundle` has the vectors and, if there is any, the knowledge.
  WordGraphs(Options options, const Bundle& bundle);

  /// All the labels that edges from this knowledge can have: a directed relation also has a reversed one.
  static std::vector<std::string> labels_of(const Knowledge& knowledge);

  std::vector<WordGraph> operator()(const Document& document, Threads& threads) const;

 private:
  class Builder;

  int row_of(const std::string& word) const;
  /// For each of these rows, the terms of its nearest words.
  std::unordered_map<int, std::vector<int>> similar_terms(const std::vector<int>& rows) const;

  Options options_;
  std::unordered_map<std::string, int> rows_;
  std::optional<Knowledge> knowledge_;
  std::vector<std::array<int, 2>>
      labels_;  // For each of the knowledge's relations, forward and reversed; or -1.
  int coreference_ = -1;
  std::shared_ptr<const nn::Backend> backend_;
  nn::Stored vectors_;
  nn::Tensor distinct_;  // The different vectors, at length 1.
  std::vector<int> distinct_rows_;
};

}  // namespace danwa::relations
