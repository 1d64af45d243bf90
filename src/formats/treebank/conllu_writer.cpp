#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "formats/treebank/rows.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

void put_word_line(std::string& out, std::size_t number, const Word& word, std::string_view misc) {
  append(out, number, '\t', word.text, "\t_\t_\t_\t_\t_\t_\t_\t", misc.empty() ? "_" : misc, '\n');
}

std::string newdoc_line(Target& target) {
  const std::string& id = target.document().id;
  return id.empty() ? "# newdoc\n" : "# newdoc id = " + target.safe_name(id, "") + '\n';
}

std::string discourse_mark(const WrittenRow& row, std::size_t id, bool with_signals) {
  const auto& [head, relation, multinuclear, height] = row.dependency;
  // GUM leaves _r out, which is only safe if the name does not end like that itself.
  const std::string_view kind = multinuclear                                           ? "_m"
                                : relation.ends_with("_m") || relation.ends_with("_r") ? "_r"
                                                                                       : "";
  std::string mark = head == no_head
                         ? fmt::format("Discourse=ROOT:{}:0", id)
                         : fmt::format("Discourse={}{}:{}->{}:{}", relation, kind, id, head + 1, height);
  if (head == no_head ? row.signals != "_" : with_signals) mark += ':' + row.signals;
  for (const auto& edge : row.edges) {
    mark += fmt::format(";{}:{}->{}:{}:{}:{}", edge.relation, id, edge.target + 1, edge.source_height,
                        edge.target_height, edge.signals);
  }
  return mark;
}

// The last column of each word.
std::vector<std::string> misc_column(Target& target, DependencyScheme scheme) {
  const Document& document = target.document();
  const std::vector<Word>& words = target.words().all();
  std::vector<std::string> column(words.size());
  const auto rows =
      document.rst.empty() ? std::vector<WrittenRow>() : rows_of(target, scheme, Notation::conllu);
  for (std::size_t edu = 0; edu < document.edus.size(); ++edu) {
    std::string& misc = column[target.words().first_of(edu)];
    if (!rows.empty()) misc = discourse_mark(rows[edu], edu + 1, !document.rst.signals.empty()) + '|';
    misc += "Seg=B-seg";
  }
  for (std::size_t word = 0; word + 1 < words.size(); ++word) {
    if (!words[word].spaced) column[word] += column[word].empty() ? "SpaceAfter=No" : "|SpaceAfter=No";
  }
  return column;
}

}  // namespace

std::string write_conllu(const Document& document, const WriteOptions& options, Losses& losses) {
  Target target(
      document,
      {.bare_text = true, .paragraphs = true, .sentences = true, .signals = true, .secondary_edges = true},
      losses);
  const std::span<const Word> words = target.words().all();
  const std::vector<std::string> misc = misc_column(target, options.dependencies);
  const std::vector<bool> paragraphs = target.words().paragraph_starts();
  const std::vector<bool> sentences = target.words().sentence_starts();
  std::string out = newdoc_line(target);
  std::string prefix = document.id.empty() ? "" : single_spaced(document.id) + '-';
  std::ranges::replace_if(
      prefix, [](unsigned char c) { return c <= ' '; }, '_');
  for (std::size_t start = 0, end = 0, count = 1; start < words.size(); start = end, ++count) {
    for (++end; end < words.size() && !sentences[end];) ++end;
    if (paragraphs[start]) out += "# newpar\n";
    out += fmt::format("# sent_id = {}{}\n# text = {}\n", prefix, count,
                       joined(words.subspan(start, end - start), true));
    for (std::size_t word = start; word < end; ++word)
      put_word_line(out, word - start + 1, words[word], misc[word]);
    out += '\n';
  }
  return target.finish(std::move(out));
}

std::string write_tok(const Document& document, const WriteOptions& /*options*/, Losses& losses) {
  Target target(document, {.bare_text = true, .tree = false}, losses);
  const std::vector<Word>& words = target.words().all();
  std::string out = newdoc_line(target);
  for (std::size_t word = 0, edu = 0; word < words.size(); ++word) {
    const bool begins = edu < document.edus.size() && target.words().first_of(edu) == word;
    put_word_line(out, word + 1, words[word], begins ? "Seg=B-seg" : document.edus.empty() ? "" : "Seg=O");
    if (begins) ++edu;
  }
  return target.finish(out + '\n');
}

}  // namespace danwa::treebank
