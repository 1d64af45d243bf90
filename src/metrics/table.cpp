#include "metrics/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/json_string.h"
#include "base/unicode.h"

namespace danwa {

std::string table_text(const Table& table, std::size_t indent) {
  std::vector<std::vector<std::string>> lines = {{table.title}};
  for (const Table::Column& column : table.columns) lines[0].push_back(column.title);
  for (const Table::Row& row : table.rows) {
    auto& line = lines.emplace_back(1, "  " + row.key);
    for (const Table::Column& column : table.columns) {
      const auto cell = std::ranges::find(row.cells, column.key, &std::pair<std::string, double>::first);
      line.push_back(cell == row.cells.end() ? "." : fmt::format("{:.{}f}", cell->second, column.decimals));
    }
  }
  std::vector<std::size_t> widths(lines[0].size());
  widths[0] = indent;
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], count_code_points(line[i]));
  }
  const std::size_t gap = widths.size() > 12 ? 1 : 2;
  std::string text;
  for (const auto& line : lines) {
    text += fmt::format("{:<{}}", line[0], widths[0]);
    for (std::size_t i = 1; i < line.size(); ++i) text += fmt::format("{:>{}}", line[i], widths[i] + gap);
    text += '\n';
  }
  return text;
}

std::string table_json(const Table& table) {
  std::string rows;
  for (const Table::Row& row : table.rows) {
    rows += fmt::format("{}{}: {{", rows.empty() ? "" : ", ", json_string(row.key));
    for (const auto& [key, value] : row.cells) {
      rows += fmt::format("{}{}: {}", rows.back() == '{' ? "" : ", ", json_string(key), value);
    }
    rows += '}';
  }
  if (table.key.empty()) return rows.empty() ? "" : ", " + rows;
  return fmt::format(", {}: {{{}}}", json_string(table.key), rows);
}

}  // namespace danwa
