#include "metrics/score_table.h"

#include "metrics/statistics.h"

namespace danwa {

std::vector<std::pair<std::string, double>> count_cells(const Counts& counts) {
  return {{"precision", counts.precision()}, {"recall", counts.recall()}, {"f1", counts.f1()},
          {"matched", counts.matched},       {"gold", counts.gold},       {"predicted", counts.predicted}};
}

Table score_table(std::string key, std::string title) {
  Table table{std::move(key), std::move(title)};
  table.columns = {{"precision", "    P", 1}, {"recall", "    R", 1}, {"f1", "   F1", 1},
                   {"low", " 2.5%", 1},       {"high", "97.5%", 1},   {"macro_f1", "macro", 1}};
  return table;
}

Table::Row score_row(std::string key, std::span<const Counts> documents) {
  Table::Row row{std::move(key), count_cells(total_of(documents))};
  row.cells.emplace_back("macro_f1", macro_f1(documents));
  // One document cannot be resampled.
  if (documents.size() > 1) {
    const auto [low, high] = bootstrap_interval(documents);
    row.cells.insert(row.cells.end(), {{"low", low}, {"high", high}});
  }
  return row;
}

}  // namespace danwa
