#pragma once

#include <optional>
#include <string>
#include <vector>

#include "danwa/document.h"
#include "danwa/formats.h"

namespace danwa {

struct EvaluateOptions {
  bool json = true;     ///< One JSON line with every table, or else a report for the terminal.
  bool tables = false;  ///< Whether the report for the terminal has the tables too.
  /// Maps both sides' relations first: the name of a built-in inventory, or a table's file. Empty: as
  /// written.
  std::string relations = {};
  DependencyScheme dependencies = DependencyScheme::li;
  bool agreement = false;  ///< The two sides are annotators: add kappas, and scores on the EDUs they share.
  bool skip_unpaired_predictions = false;  ///< Allow predicted documents that have no gold one.
};

/// Scores segmentation and trees. Documents are paired by id or, if each side has one, as they are.
/// With a `baseline`, a second system's predictions, it also tests the difference between the two.
/// Throws InputError if a document is missing or the texts of a pair differ.
std::string evaluate_rst(std::vector<Document> gold, std::vector<Document> predicted,
                         const EvaluateOptions& options = {},
                         std::optional<std::vector<Document>> baseline = {});

struct WordScoreOptions {
  bool json = true;  ///< One JSON line, or else a report for the terminal.
  bool skip_unpaired_predictions = false;
  bool head_match = true;   ///< For coreference: mentions match by their heads, or else by their spans.
  bool singletons = false;  ///< For coreference: whether entities of one mention count.
};

/// Scores tokens, sentences, words, tags, lemmas and dependencies as the CoNLL 2018 shared task does. Pairs
/// and errors are as in evaluate_rst().
std::string evaluate_syntax(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                            const WordScoreOptions& options = {});

/// Scores entities by MUC, B-cubed and CEAF-e, and by their mean, the CoNLL F1.
std::string evaluate_coreference(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                                 const WordScoreOptions& options = {});

struct RelationScoreOptions {
  bool json = true;
  bool skip_unpaired_predictions = false;
  std::string type = {};  ///< If given, the senses of this type alone are scored.
};

/// Scores the senses of the discourse relations that both sides have and, if the gold ones have connectives,
/// how well relations and signals were found. A `baseline` adds a paired test. Pairs are as in
/// evaluate_rst().
std::string evaluate_relations(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                               const RelationScoreOptions& options = {},
                               const std::vector<Document>& baseline = {});

}  // namespace danwa
