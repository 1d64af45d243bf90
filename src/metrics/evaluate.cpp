#include "danwa/evaluate.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/characters.h"
#include "base/json_string.h"
#include "danwa/error.h"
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

using DocumentsById = std::map<std::string_view, const Document*>;

DocumentsById by_id(const std::vector<Document>& documents, std::string_view side) {
  DocumentsById found;
  for (const Document& document : documents) {
    if (found.emplace(document.id, &document).second) continue;
    throw InputError(
        fmt::format("two {} documents have the id {}; give each its own", side, json_string(document.id)));
  }
  return found;
}

void require_all(const DocumentsById& wanted, std::string_view wanted_side, const DocumentsById& given,
                 std::string_view given_side) {
  const auto is_missing = [&](const auto& entry) { return !given.contains(entry.first); };
  const auto missing = std::ranges::find_if(wanted, is_missing);
  if (missing == wanted.end()) return;
  throw InputError(fmt::format(
      "{} of {} {} documents have no {} one, first {}; documents are paired by id, which is a file's name "
      "without its extension unless the file states one",
      std::ranges::count_if(wanted, is_missing), wanted.size(), wanted_side, given_side,
      json_string(missing->first)));
}

RstScores score_system(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                       std::string_view side, const EvaluateOptions& options) {
  RstScores scores{options.dependencies};
  if (options.agreement) scores.agreement.emplace();
  if (gold.size() == 1 && predicted.size() == 1) {
    scores.add(gold[0], predicted[0]);
    return scores;
  }
  const DocumentsById expected = by_id(gold, "gold");
  const DocumentsById found = by_id(predicted, side);
  require_all(expected, "gold", found, side);
  if (!options.skip_unpaired_predictions) require_all(found, side, expected, "gold");
  for (const auto& [id, document] : expected) scores.add(*document, *found.at(id));
  return scores;
}

}  // namespace

std::string evaluate_rst(std::vector<Document> gold, std::vector<Document> predicted,
                         const EvaluateOptions& options, std::optional<std::vector<Document>> baseline) {
  if (gold.empty()) throw InputError("there is no gold document to score against");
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
