#include "metrics/treebank_stats.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/characters.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "doc/readable.h"
#include "doc/tree.h"
#include "metrics/instances.h"

namespace danwa {
namespace {

constexpr const char* kind_names[] = {"NS", "SN", "NN", "secondary"};

/// The text and a tab. A spreadsheet would run a cell that starts like a formula, and would read on past
/// the tab from a bare quotation mark.
std::string cell(std::string_view content) {
  std::string text = single_spaced(content);
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (!text.starts_with('"')) return text + '\t';
  std::string quoted = "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + "\"\t";
}

std::string as_line(std::string cells) {
  cells.back() = '\n';
  return cells;
}

std::string words_of(const Document& document, const Signal& signal) {
  std::string words;
  for (const Span token : signal.tokens) words.append(words.empty() ? "" : " ").append(document.slice(token));
  return words;
}

std::string concordance_line(const Document& document, const std::vector<int>& heads,
                             const RelationInstance& instance) {
  std::string line = cell(document.id) + cell(instance.relation) + cell(kind_names[int(instance.kind)]);
  for (const int index : {instance.source, instance.target}) {
    const RstNode& node = document.rst.nodes[index];
    // Two cells, for a spreadsheet takes "3-5" for a date.
    line += fmt::format("{}\t{}\t", node.first + 1, node.last + 1);
    line += cell(prose(document, document.edus[heads[index]]));
  }
  std::string signals;
  for (const Signal* signal : instance.signals) {
    signals += fmt::format("{}{}/{}", signals.empty() ? "" : "; ", signal->type, signal->subtype);
    if (!signal->tokens.empty()) signals += ": " + words_of(document, *signal);
  }
  return as_line(line + cell(signals));
}

std::vector<std::int64_t> sizes_of(const Document& document) {
  std::vector<std::int64_t> sizes = {
      static_cast<std::int64_t>(count_words(readable_text(document, {0, document.text.size()}))),
      std::ssize(document.edus), std::ranges::count(document.rst.nodes, Role::root, &RstNode::role)};
  const std::size_t first_kind = sizes.size();
  sizes.resize(first_kind + std::size(kind_names));
  for (const RelationInstance& instance : relation_instances(document.rst)) {
    ++sizes[first_kind + int(instance.kind)];
  }
  sizes.push_back(std::ssize(document.rst.signals));
  return sizes;
}

}  // namespace

TreebankStats::TreebankStats(const StatsOptions& options)
    : relation_(case_folded(options.relation)), signal_(case_folded(options.signal)) {
  concordance_ = options.by.empty() && filtered();
  by_document_ = options.by.empty();
  std::string keys = options.by == "corpus" ? "" : options.by;
  std::ranges::replace(keys, ',', ' ');
  for (const std::string_view key : split_words(keys)) {
    if (key != "document" && key != "relation" && key != "signal") {
      throw UsageError(fmt::format(
          "cannot count by '{}'; give corpus, or any of document, relation and signal, joined by commas",
          key));
    }
    (key == "document" ? by_document_ : key == "relation" ? by_relation_ : by_signal_) = true;
  }
}

std::string TreebankStats::header() const {
  if (concordance_) {
    return "document\trelation\tkind\tsource_first\tsource_last\tsource_head\t"
           "target_first\ttarget_last\ttarget_head\tsignals\n";
  }
  const std::string keys = fmt::format("{}{}{}", by_document_ ? "document\t" : "",
                                       by_relation_ ? "relation\t" : "", by_signal_ ? "type\tsubtype\t" : "");
  if (!counts_sizes()) return keys + "count\tNS\tSN\tNN\tsecondary\n";
  return (by_document_ ? keys : "documents\t") + "words\tedus\ttrees\tNS\tSN\tNN\tsecondary\tsignals\n";
}

TreebankStats::Tally TreebankStats::tally_relations(const Document& document, const std::string& key) const {
  const auto is_wanted = [&](const Signal* signal) {
    return signal_.empty() || case_folded(signal->type) == signal_ ||
           case_folded(signal->subtype) == signal_ || case_folded(words_of(document, *signal)) == signal_;
  };
  const std::vector<int> heads = heads_of(document.rst);
  Tally tally;
  for (const RelationInstance& instance : relation_instances(document.rst)) {
    if (!relation_.empty() && !(case_folded(instance.relation) + '-').starts_with(relation_ + '-')) continue;
    if (!signal_.empty() && std::ranges::none_of(instance.signals, is_wanted)) continue;
    if (concordance_) {
      tally.concordance += concordance_line(document, heads, instance);
      continue;
    }
    const std::string cells = by_relation_ ? key + cell(instance.relation) : key;
    const auto count = [&](const std::string& signal_cells) {
      auto& row = tally.rows[cells + signal_cells];
      row.resize(1 + std::size(kind_names));
      ++row[0];
      ++row[1 + int(instance.kind)];
    };
    if (!by_signal_) count("");
    for (const Signal* signal : instance.signals) {
      if (by_signal_ && is_wanted(signal)) count(cell(signal->type) + cell(signal->subtype));
    }
  }
  return tally;
}

TreebankStats::Tally TreebankStats::tally(const Document& document) const {
  if (document.edus.empty() && !document.paragraphs.empty()) {
    throw InputError("has no EDUs; count treebank files or the output of 'danwa parse'");
  }
  const std::string key = by_document_ ? cell(document.id) : "";
  if (!counts_sizes()) return tally_relations(document, key);
  std::vector<std::int64_t> sizes = sizes_of(document);
  if (!by_document_) sizes.insert(sizes.begin(), 1);
  return {{{key, std::move(sizes)}}};
}

std::string TreebankStats::add(const Tally& tally) {
  for (const auto& [key, counts] : tally.rows) {
    std::vector<std::int64_t>& row = rows_[key];
    row.resize(counts.size());
    std::ranges::transform(row, counts, row.begin(), std::plus());
  }
  return by_document_ ? tally.concordance + finish() : "";
}

std::string TreebankStats::finish() {
  std::string lines;
  for (const auto& [key, counts] : rows_) {
    std::string cells = key;
    for (const std::int64_t count : counts) cells += std::to_string(count) + '\t';
    lines += as_line(cells);
  }
  rows_.clear();
  return lines;
}

}  // namespace danwa
