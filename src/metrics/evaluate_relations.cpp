#include <fmt/core.h>

#include <set>

#include "base/characters.h"
#include "danwa/error.h"
#include "danwa/evaluate.h"
#include "doc/relations.h"
#include "metrics/pairing.h"
#include "metrics/relation_scores.h"
#include "metrics/score_table.h"

namespace danwa {
namespace {

constexpr std::size_t sense_width = 32;

std::vector<RelationCounts> relation_counts(const std::vector<Document>& gold,
                                            const std::vector<Document>& predicted, std::string_view side,
                                            const RelationScoreOptions& options) {
  std::vector<RelationCounts> documents;
  for (const auto& [one, other] : paired(gold, predicted, side, options.skip_unpaired_predictions)) {
    RelationCounts& counts = documents.emplace_back(score_relations(*one, *other));
    const auto unwanted = [&](const auto& entry) {
      return !options.type.empty() && entry.first != type_named(options.type);
    };
    std::erase_if(counts.senses, unwanted);
    std::erase_if(counts.confusions, unwanted);
  }
  return documents;
}

/// The senses of one type of relation, or of all.
struct SenseScores {
  SenseScores(const std::vector<RelationCounts>& all, const std::optional<std::string>& only) {
    for (const RelationCounts& document : all) {
      Counts& own = documents.emplace_back();
      for (const auto& [type, counts] : document.senses) {
        if (only && type != *only) continue;
        own += {counts.matched, counts.predicted, counts.predicted};
        gold += counts.gold;
      }
      for (const auto& [type, confusion] : document.confusions) {
        if (only && type != *only) continue;
        for (const auto& [senses, count] : confusion) {
          by_sense[senses.first] += {senses.first == senses.second ? count : 0, count, 0};
          by_sense[senses.second].predicted += count;
        }
      }
    }
  }

  Table::Row row(std::string key) const {
    const Counts total = total_of(documents);
    Table::Row cells{std::move(key), {{"right", total.matched}, {"pairs", total.gold}, {"gold", gold}}};
    if (total.empty()) return cells;
    double sum = 0;
    for (const auto& [sense, counts] : by_sense) sum += counts.f1();
    cells.cells.insert(cells.cells.end(), {{"accuracy", total.f1()}, {"macro_f1", sum / by_sense.size()}});
    if (documents.size() > 1) {
      const auto [low, high] = bootstrap_interval(documents);
      cells.cells.insert(cells.cells.end(), {{"low", low}, {"high", high}});
    }
    return cells;
  }

  std::vector<Counts> documents;
  std::int64_t gold = 0;
  std::map<std::string, Counts> by_sense;
};

Table accuracy_table(const std::vector<RelationCounts>& documents,
                     const std::vector<RelationCounts>& baseline) {
  Table table{"",
              "Second-level senses",
              {{"accuracy", "accuracy", 1},
               {"low", " 2.5%", 1},
               {"high", "97.5%", 1},
               {"macro_f1", "macro F1", 1},
               {"pairs", "pairs"},
               {"gold", " gold"}}};
  if (!baseline.empty())
    table.columns.insert(table.columns.end(), {{"difference", "lead", 1}, {"p", "    p", 3}});
  std::set<std::optional<std::string>> types = {std::nullopt};
  for (const RelationCounts& document : documents) {
    for (const auto& [type, counts] : document.senses) {
      if (!type.empty()) types.insert(type);
    }
  }
  for (const std::optional<std::string>& type : types) {
    const SenseScores scores(documents, type);
    Table::Row& row = table.rows.emplace_back(scores.row(case_folded(type.value_or("all"))));
    if (baseline.empty()) continue;
    const Difference lead = paired_test(scores.documents, SenseScores(baseline, type).documents);
    row.cells.insert(row.cells.end(), {{"difference", lead.f1}, {"p", lead.p}});
  }
  return table;
}

/// Only what the gold documents have and the system was asked for.
Table detection_table(const std::vector<RelationCounts>& documents) {
  Table table = score_table("detection", "Found in the text");
  for (const auto& [name, measure] : relation_measures) {
    std::vector<Counts> counts;
    counts.reserve(documents.size());
    for (const RelationCounts& document : documents) counts.push_back(document.*measure);
    const Counts total = total_of(counts);
    if (measure == &RelationCounts::connectives && total.gold == 0) break;
    if (total.gold > 0 && (total.predicted > 0 || !std::string_view(name).ends_with("signals")))
      table.rows.push_back(score_row(name, counts));
  }
  return table;
}

}  // namespace

std::string evaluate_relations(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                               const RelationScoreOptions& options, const std::vector<Document>& baseline) {
  const std::vector<RelationCounts> documents = relation_counts(gold, predicted, "predicted", options);
  const SenseScores all(documents, std::nullopt);
  if (all.gold == 0)
    throw InputError("no gold relation of this kind has a sense; give PDTB-style annotation");
  const Table accuracy =
      accuracy_table(documents, baseline.empty() ? std::vector<RelationCounts>()
                                                 : relation_counts(gold, baseline, "baseline", options));
  Table senses{"senses",
               "By sense",
               {{"precision", "    P", 1}, {"recall", "    R", 1}, {"f1", "   F1", 1}, {"gold", " gold"}}};
  for (const auto& [sense, counts] : all.by_sense) senses.rows.push_back({sense, count_cells(counts)});
  const Table detection = detection_table(documents);
  if (!options.json) {
    return fmt::format("Documents     {}\n\n{}\n{}{}", documents.size(), table_text(accuracy, sense_width),
                       table_text(senses, sense_width),
                       detection.rows.empty() ? "" : '\n' + table_text(detection, sense_width));
  }
  std::string headline;
  for (const auto& [key, value] : accuracy.rows[0].cells) {
    if (key == "accuracy" || key == "macro_f1") headline += fmt::format(R"(, "{}": {:.4f})", key, value);
  }
  return fmt::format("{{\"documents\": {}{}{}{}{}}}\n", documents.size(), headline, table_json(accuracy),
                     table_json(senses), table_json(detection));
}

}  // namespace danwa
