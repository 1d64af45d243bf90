#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "metrics/counts.h"
#include "metrics/table.h"

namespace danwa {

/// Precision, recall and F1, and the counts behind them.
std::vector<std::pair<std::string, double>> count_cells(const Counts& counts);

/// A table for score_row().
Table score_table(std::string key, std::string title);

/// The micro and macro scores of one Counts a document and, if there are several, the interval of F1.
Table::Row score_row(std::string key, std::span<const Counts> documents);

}  // namespace danwa
