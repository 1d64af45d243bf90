#include "danwa/evaluate.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/characters.h"
#include "danwa/error.h"
#include "metrics/pairing.h"
#include "metrics/report.h"
#include "structure/relations.h"

namespace danwa {
namespace {

void unify_labels(std::vector<Document>& documents, const std::optional<RelationMap>& map) {
  for (Document& document : documents) {
    // They are not scored, so a table need not know their relations.
    document.rst.secondary_edges.clear();
    document.rst.signals.clear();
    try {
      if (map) map->apply(document.rst);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", document.id, error.what()));
    }
    for (RstNode& node : document.rst.nodes) node.relation = case_folded(node.relation);
  }
}

RstScores score_system(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                       std::string_view side, const EvaluateOptions& options) {
  RstScores scores{options.dependencies};
  if (options.agreement) scores.agreement.emplace();
  for (const auto& [one, other] : paired(gold, predicted, side, options.skip_unpaired_predictions))
    scores.add(*one, *other);
  return scores;
}

}  // namespace

std::string evaluate_rst(std::vector<Document> gold, std::vector<Document> predicted,
                         const EvaluateOptions& options, std::optional<std::vector<Document>> baseline) {
  std::optional<RelationMap> map;
  if (!options.relations.empty()) map = RelationMap::named(options.relations);
  unify_labels(gold, map);
  unify_labels(predicted, map);
  const RstScores scores = score_system(gold, predicted, "predicted", options);
  if (!baseline) return write_report(scores, nullptr, options);

  unify_labels(*baseline, map);
  const RstScores others = score_system(gold, *baseline, "baseline", options);
  const auto has_trees = &DocumentScores::has_trees;
  const auto odd = std::ranges::mismatch(scores.documents, others.documents, {}, has_trees, has_trees).in1;
  if (odd != scores.documents.end()) {
    throw InputError(odd->id + ": only one of the two systems has a tree; give both trees, or neither");
  }
  return write_report(scores, &others, options);
}

}  // namespace danwa
