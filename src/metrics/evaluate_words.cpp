#include <fmt/core.h>

#include <algorithm>

#include "danwa/error.h"
#include "danwa/evaluate.h"
#include "metrics/attachment.h"
#include "metrics/coreference.h"
#include "metrics/pairing.h"
#include "metrics/score_table.h"

namespace danwa {
namespace {

constexpr std::size_t measure_width = 20;

void require_words(const Document& document) {
  if (!document.words.empty() || document.paragraphs.empty()) return;
  throw InputError(document.id + ": has no words; score CoNLL-U files or the output of 'danwa graph'");
}

auto pairs_with_words(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                      const WordScoreOptions& options) {
  auto pairs = paired(gold, predicted, "predicted", options.skip_unpaired_predictions);
  for (const auto& [one, other] : pairs) {
    require_words(*one);
    require_words(*other);
  }
  return pairs;
}

}  // namespace

std::string evaluate_syntax(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                            const WordScoreOptions& options) {
  std::vector<SyntaxCounts> documents;
  for (const auto& [one, other] : pairs_with_words(gold, predicted, options))
    documents.push_back(score_syntax(*one, *other));
  Table table = score_table("", "CoNLL 2018");
  for (const auto& [name, measure] : syntax_measures) {
    std::vector<Counts> counts;
    counts.reserve(documents.size());
    for (const SyntaxCounts& document : documents) counts.push_back(document.*measure);
    table.rows.push_back(score_row(name, counts));
  }
  if (options.json) return fmt::format("{{\"documents\": {}{}}}\n", documents.size(), table_json(table));
  return fmt::format("Documents     {}\n\n{}", documents.size(), table_text(table, measure_width));
}

std::string evaluate_coreference(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                                 const WordScoreOptions& options) {
  const auto pairs = pairs_with_words(gold, predicted, options);
  if (std::ranges::all_of(gold, [](const Document& document) { return document.entities.empty(); })) {
    throw InputError("no gold document has entities; give CoNLL-U with Entity= in its last column");
  }
  CorefCounts counts;
  for (const auto& [one, other] : pairs)
    counts += score_coreference(*one, *other, {options.head_match, options.singletons});
  Table table{"", "Coreference", {{"precision", "    P", 1}, {"recall", "    R", 1}, {"f1", "   F1", 1}}};
  for (const auto& [name, measure] : coref_measures) {
    const Overlap& overlap = counts.*measure;
    table.rows.push_back(
        {name, {{"precision", overlap.precision()}, {"recall", overlap.recall()}, {"f1", overlap.f1()}}});
  }
  table.rows.push_back({"conll", {{"f1", counts.conll_f1()}}});
  const char* match = options.head_match ? "head" : "exact";
  if (options.json) {
    return fmt::format("{{\"documents\": {}, \"match\": \"{}\", \"singletons\": {}{}}}\n", pairs.size(),
                       match, options.singletons, table_json(table));
  }
  return fmt::format("Documents     {}\nMatch         {}\nSingletons    {}\n\n{}", pairs.size(), match,
                     options.singletons ? "counted" : "left out", table_text(table, measure_width));
}

}  // namespace danwa
