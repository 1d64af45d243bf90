#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "formats/treebank/rows.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

// Between height and head stand two optional ids and features, which are neither read nor written.
namespace rsd_column {
enum { id, text, height, head = 6, relation, edges, signals, count };
}

ReadRow read_rsd_row(Source source, const std::vector<std::string_view>& cells) {
  using namespace rsd_column;
  ReadRow row{dependency_in(source, cells[head], cells[relation], cells[height]), trim(cells[signals])};
  row.place = cells[id].data();
  for (std::string_view rest = trim(cells[edges]); !rest.empty() && rest != "_";) {
    std::string_view edge = take_until(rest, '|');
    const std::string_view target = take_until(edge, ':');
    const std::string_view name = take_until(edge, ':');
    row.edges.push_back(edge_in(source, target, name, edge));
  }
  return row;
}

}  // namespace

std::vector<Document> read_rsd(std::string_view text, const std::string& name, const ReadOptions& options) {
  const Source source{text, name};
  std::vector<ReadRow> rows;
  std::vector<std::string_view> edus;
  bool has_signals = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (trim(line).empty() || line.starts_with('#')) continue;
    std::vector<std::string_view> cells = cells_of(source, line, rsd_column::edges, rsd_column::count);
    expect_id(source, cells[rsd_column::id], rows.size());
    const ReadRow& row = rows.emplace_back(read_rsd_row(source, cells));
    has_signals = has_signals || row.signals.size() > 1 || !row.edges.empty();
    edus.push_back(cells[rsd_column::text]);
  }
  Document document;
  TextBuilder builder(document);
  for (const std::string_view edu : edus) {
    if (!builder.add_edu(edu, !has_signals)) source.fail(edu.data(), "this EDU has no text; give it some");
  }
  const std::vector<Span> words = has_signals ? word_spans(document.text) : std::vector<Span>();
  document.rst = tree_of_rows(source, rows, options.dependencies, {source, words, Notation::rsd});
  return only(std::move(document));
}

std::string write_rsd(const Document& document, const WriteOptions& options, Losses& losses) {
  Target target(document, {.signals = true, .secondary_edges = true}, losses);
  std::string out;
  std::size_t edu = 0;
  for (const WrittenRow& row : rows_of(target, options.dependencies, Notation::rsd)) {
    std::string edges;
    for (const auto& edge : row.edges) {
      edges += fmt::format("{}{}:{}:{}:{}:{}", edges.empty() ? "" : "|", edge.target + 1, edge.relation,
                           edge.source_height, edge.target_height, edge.signals);
    }
    const auto& [head, relation, multinuclear, height] = row.dependency;
    append(out, edu + 1, '\t', target.edu_text(edu), '\t', height, "\t_\t_\t_\t", head + 1, '\t', relation,
           head == no_head ? "ROOT"
           : multinuclear  ? "_m"
                           : "_r",
           '\t', edges.empty() ? "_" : edges, '\t', row.signals, '\n');
    ++edu;
  }
  return target.finish(std::move(out));
}

}  // namespace danwa::treebank
