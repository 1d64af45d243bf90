#pragma once

#include <string>
#include <utility>
#include <vector>

namespace danwa {

/// Named numbers that can be written for the terminal or as JSON.
struct Table {
  struct Column {
    std::string key;
    std::string title;
    int decimals = 0;  ///< For the terminal.
  };
  struct Row {
    std::string key;
    std::vector<std::pair<std::string, double>> cells;  ///< By their columns' keys; some may be missing.
  };

  std::string key;  ///< Empty if, in JSON, the rows stand directly in the enclosing object.
  std::string title;
  std::vector<Column> columns = {};
  std::vector<Row> rows = {};
};

/// A title line and a line for each row, aligned, with the first column at least `indent` wide.
std::string table_text(const Table& table, std::size_t indent);

/// Members of a JSON object, each after a comma: `, "key": {"row": {"column": 1}}`.
std::string table_json(const Table& table);

}  // namespace danwa
