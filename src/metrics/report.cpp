#include "metrics/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/json_string.h"
#include "metrics/score_table.h"

namespace danwa {
namespace {

using Cells = std::vector<std::pair<std::string, double>>;

constexpr std::pair<const char*, Counts BracketCounts::*> bracket_measures[] = {
    {"span", &BracketCounts::span},
    {"nuclearity", &BracketCounts::nuclearity},
    {"relation", &BracketCounts::relation},
    {"full", &BracketCounts::full}};

const std::vector<Table::Column> count_columns = {{"precision", "P", 1}, {"recall", "R", 1},
                                                  {"f1", "F1", 1},       {"matched", "matched"},
                                                  {"gold", "gold"},      {"predicted", "predicted"}};
const std::vector<Table::Column> f1_columns = {{"gold", "brackets"},
                                               {"span", "Span", 1},
                                               {"nuclearity", "Nuc", 1},
                                               {"relation", "Rel", 1},
                                               {"full", "Full", 1}};

Cells f1_cells(const BracketCounts& counts) {
  Cells cells = {{"gold", counts.span.gold}};
  for (const auto& [key, measure] : bracket_measures) cells.emplace_back(key, (counts.*measure).f1());
  return cells;
}

/// Makes the rows of the main tables.
class Measures {
 public:
  Measures(const RstScores& scores, const RstScores* baseline) : scores_(scores), baseline_(baseline) {}

  Table table(std::string key, std::string title) const {
    Table table = score_table(std::move(key), std::move(title));
    if (!baseline_) return table;
    table.columns.insert(table.columns.end(), {{"difference", "  gain", 1},
                                               {"difference_low", "  2.5%", 1},
                                               {"difference_high", " 97.5%", 1},
                                               {"p", "p", 4}});
    return table;
  }

  Table::Row row(std::string key, bool of_trees,
                 const std::function<Counts(const DocumentScores&)>& get) const {
    const auto gather = [&](const RstScores& scores) {
      std::vector<Counts> all;
      for (const DocumentScores& document : scores.documents) {
        if (document.has_trees || !of_trees) all.push_back(get(document));
      }
      return all;
    };
    const std::vector<Counts> counts = gather(scores_);
    Table::Row row = score_row(std::move(key), counts);
    Cells& cells = row.cells;
    if (baseline_) {
      const auto [f1, interval, p] = paired_test(counts, gather(*baseline_));
      cells.insert(cells.end(), {{"difference", f1}, {"p", p}});
      if (counts.size() > 1) {
        cells.insert(cells.end(), {{"difference_low", interval.low}, {"difference_high", interval.high}});
      }
    }
    return row;
  }

 private:
  const RstScores& scores_;
  const RstScores* baseline_;
};

const char* scheme_name(DependencyScheme scheme) {
  return scheme == DependencyScheme::li ? "li" : scheme == DependencyScheme::chain ? "chain" : "hirao";
}

std::vector<Table> main_tables(const Measures& measures, bool trees, DependencyScheme scheme) {
  Table segmentation = measures.table("", "EDU boundaries");
  segmentation.rows = {measures.row("segmentation", false, [](auto& d) { return d.standard.segmentation; })};
  if (!trees) return {segmentation};
  Table standard = measures.table("", "Standard Parseval");
  Table marcu = measures.table("rst_parseval", "RST-Parseval");
  for (const auto& [key, measure] : bracket_measures) {
    standard.rows.push_back(measures.row(key, true, [of = measure](auto& d) { return d.standard.*of; }));
    marcu.rows.push_back(measures.row(key, true, [of = measure](auto& d) { return d.rst_parseval.*of; }));
  }
  Table arcs = measures.table("dependencies", fmt::format("Dependencies ({})", scheme_name(scheme)));
  arcs.rows = {measures.row("uas", true, &DocumentScores::unlabelled_arcs),
               measures.row("las", true, &DocumentScores::labelled_arcs)};
  return {segmentation, standard, marcu, arcs};
}

void add_agreement_tables(const Agreement& agreement, bool trees, std::vector<Table>& tables) {
  Table kappas{"agreement", "Agreement", {{"kappa", "kappa", 3}}};
  kappas.rows = {{"segmentation", {{"kappa", kappa(agreement.boundaries)}}}};
  if (!agreement.relation.empty()) {
    kappas.rows.push_back({"nuclearity", {{"kappa", kappa(agreement.nuclearity)}}});
    kappas.rows.push_back({"relation", {{"kappa", kappa(agreement.relation)}}});
  }
  tables.push_back(kappas);
  if (!trees) return;
  Table& shared = tables.emplace_back(Table{"shared_units", "On shared units", count_columns});
  for (const auto& [key, measure] : bracket_measures) {
    shared.rows.push_back({key, count_cells(agreement.shared.*measure)});
  }
}

std::map<std::string, Counts> counts_by_relation(const Confusion& confusion) {
  std::map<std::string, Counts> relations;
  for (const auto& [labels, times] : confusion) {
    relations[labels.first] += {labels.first == labels.second ? times : 0, times, 0};
    relations[labels.second].predicted += times;
  }
  relations.erase(no_bracket);
  return relations;
}

Table confusion_table(const Confusion& confusion) {
  std::map<std::string, Cells> rows;
  for (const auto& [labels, times] : confusion) {
    rows[labels.first].emplace_back(labels.second, times);
    rows[labels.second];
  }
  Table table{"confusion", "Gold, by predicted (in the rows' order)"};
  for (auto& [relation, cells] : rows) {
    table.columns.push_back({relation, std::to_string(table.columns.size() + 1)});
    table.rows.push_back({relation, std::move(cells)});
  }
  return table;
}

void add_detail_tables(const RstScores& scores, bool trees, std::vector<Table>& tables) {
  Table documents{"by_document", "F1 by document", {{"segmentation", "Seg", 1}}};
  if (trees) documents.columns.insert(documents.columns.end(), f1_columns.begin(), f1_columns.end());
  for (const DocumentScores& document : scores.documents) {
    documents.rows.push_back({document.id, document.has_trees ? f1_cells(document.standard) : Cells()});
    documents.rows.back().cells.emplace_back("segmentation", document.standard.segmentation.f1());
  }
  tables.push_back(std::move(documents));
  if (!trees) return;
  Table lengths{"by_length", "F1 by length in EDUs", f1_columns};
  for (const auto& [bits, counts] : scores.by_length) {
    const std::int64_t most = std::int64_t{1} << bits;
    lengths.rows.push_back({bits == 1 ? "2" : fmt::format("{}-{}", most / 2 + 1, most), f1_cells(counts)});
  }
  Table relations{"by_relation", "Span and relation", count_columns};
  for (const auto& [relation, counts] : counts_by_relation(scores.confusion)) {
    relations.rows.push_back({relation, count_cells(counts)});
  }
  tables.insert(tables.end(), {lengths, relations, confusion_table(scores.confusion)});
}

std::string describe_labels(const Confusion& confusion, const std::string& inventory) {
  Counts labels;
  for (const auto& [relation, counts] : counts_by_relation(confusion)) {
    labels += {counts.gold > 0 && counts.predicted > 0, counts.gold > 0, counts.predicted > 0};
  }
  return fmt::format("{} ({} gold, {} predicted, {} in both)",
                     inventory.empty() ? "as written" : "mapped by " + inventory, labels.gold,
                     labels.predicted, labels.matched);
}

}  // namespace

std::string write_report(const RstScores& scores, const RstScores* baseline, const EvaluateOptions& options) {
  const auto with_trees = std::ranges::count(scores.documents, true, &DocumentScores::has_trees);
  std::vector<Table> tables = main_tables(Measures(scores, baseline), with_trees > 0, scores.scheme);
  if (scores.agreement) add_agreement_tables(*scores.agreement, with_trees > 0, tables);
  if (options.json || options.tables) add_detail_tables(scores, with_trees > 0, tables);

  const bool same_edus = std::ranges::all_of(scores.documents, [](const DocumentScores& document) {
    const Counts& counts = document.standard.segmentation;
    return counts.matched == counts.gold && counts.matched == counts.predicted;
  });
  const char* edus = same_edus ? "gold" : "predicted";
  const std::string labels = describe_labels(scores.confusion, options.relations);
  if (options.json) {
    std::string json = fmt::format(
        R"({{"documents": {}, "documents_with_trees": {}, "variant": "standard", "labels": {}, )"
        R"("binarisation": "right", "edus": "{}", "dependency_scheme": "{}")",
        scores.documents.size(), with_trees, json_string(labels), edus, scheme_name(scores.scheme));
    for (const Table& table : tables) json += table_json(table);
    return json + "}\n";
  }
  std::string text = fmt::format("Documents     {}", scores.documents.size());
  if (with_trees < std::ssize(scores.documents)) text += fmt::format(", {} with both trees", with_trees);
  text += fmt::format("\nEDUs          {}\n", edus);
  if (with_trees > 0) text += fmt::format("Labels        {}\nBinarisation  right-branching\n", labels);
  for (const Table& table : tables) text += "\n" + table_text(table, 20);
  return text;
}

}  // namespace danwa
