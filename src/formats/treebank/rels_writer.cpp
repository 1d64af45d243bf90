#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "base/characters.h"
#include "base/files.h"
#include "danwa/error.h"
#include "doc/dependencies.h"
#include "doc/relations.h"
#include "formats/treebank/signal_notation.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

/// Writes rows for pairs of units.
class RelsTable {
 public:
  explicit RelsTable(Target& target) : target_(target), id_(target.safe_name(target.document().id, "")) {
    const std::vector<bool> starts = target.words().sentence_starts();
    for (std::size_t word = 0; word <= starts.size(); ++word) {
      if (word == starts.size() || starts[word]) sentence_bounds_.push_back(word);
    }
  }

  void add(const std::vector<Stretch>& dependent, const std::vector<Stretch>& head, std::string_view type,
           std::string_view full_label, std::string_view label) {
    const auto& [one, two] = std::minmax(dependent, head);
    const std::array sentences = {sentences_of(one), sentences_of(two)};
    out_ += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", id_, numbers_of(one),
                        numbers_of(two), text(one), text(two), text(one, true), text(two, true),
                        numbers_of(sentences[0]), numbers_of(sentences[1]), text(sentences[0]),
                        text(sentences[1]), &one == &dependent ? "1>2" : "1<2", target_.safe_name(type, ""),
                        target_.safe_name(full_label, ""), target_.safe_name(label, ""));
    if (out_.size() > max_input_bytes) {
      throw LimitError(
          fmt::format("as rels, which repeats the sentences on each row, this would pass {} MiB; "
                      "write another format",
                      max_input_bytes >> 20));
    }
  }

  std::string finish() && { return target_.finish(std::move(out_)); }

 private:
  std::vector<Stretch> sentences_of(const std::vector<Stretch>& unit) const {
    std::vector<Stretch> sentences;
    for (const auto& [first, end] : unit) {
      extend(sentences, {*std::prev(std::ranges::upper_bound(sentence_bounds_, first)),
                         *std::ranges::lower_bound(sentence_bounds_, end)});
    }
    return sentences;
  }

  std::string text(const std::vector<Stretch>& stretches, bool as_written = false) const {
    std::string words;
    for (const auto& [first, end] : stretches) {
      if (!words.empty()) words += " <*> ";
      words += joined(std::span(target_.words().all()).subspan(first, end - first), as_written);
    }
    return words;
  }

  Target& target_;
  std::string id_;
  std::vector<std::size_t> sentence_bounds_;
  std::string out_;
};

/// As in GDTB, a relation has a row for each sense, and the first unit depends if that is an "arg1-as".
std::string write_relation_rows(const Document& document, Losses& losses) {
  Target target(document, {.bare_text = true, .sentences = true, .words = true, .relations = true}, losses);
  RelsTable table(target);
  for (const DiscourseRelation& relation : document.relations) {
    if (relation.type == "EntRel" || relation.type == "NoRel") {
      target.lose("EntRel or NoRel pair(s)");
      continue;
    }
    const DiscourseRelation units = with_connective_inside(document, relation);
    const std::array words = {target.words().stretches(units.arg1), target.words().stretches(units.arg2)};
    if (words[0].empty() || words[1].empty()) {
      target.lose("discourse relation(s) outside the words");
      continue;
    }
    if (!relation.connective.empty() || !relation.inferred.empty()) target.lose("mark(s) of a connective");
    if (words[1] < words[0]) target.lose("mark(s) that Arg2 comes first");
    const auto& [first, second] = std::minmax(words[0], words[1]);
    for (const std::string& sense : relation.senses.empty() ? std::vector<std::string>(1) : relation.senses) {
      const bool forward = sense.find("Arg1-as") != std::string::npos;
      table.add(forward ? first : second, forward ? second : first, lower_case(relation.type),
                lower_case(sense), lower_case(second_level(sense)));
    }
  }
  target.lose("EDU break(s)", document.model.empty() ? document.edus.size() : 0);
  target.lose("syntactic word(s)", document.words.size());
  target.lose("coreference chain(s)", document.entities.size());
  return std::move(table).finish();
}

struct RelsRow {
  int dependent = 0;
  int head = 0;
  std::string_view relation;
  bool marked = false;
};

// As in the DISRPT tasks, relations are dependencies between units: EDUs joined by same-unit.
class RelsWriter {
 public:
  RelsWriter(const Document& document, DependencyScheme scheme, Losses& losses)
      : target_(document, {.sentences = true, .secondary_edges = true}, losses),
        tree_(target_.tree()),
        dependencies_(dependencies_of(tree_, scheme)) {}

  std::string write() && {
    find_units();
    RelsTable table(target_);
    for (const RelsRow& row : rows()) {
      table.add(units_[row.dependent], units_[row.head],
                row.marked              ? "explicit"
                : tree_.signals.empty() ? "_"
                                        : "implicit",
                row.relation, row.relation);
    }
    return std::move(table).finish();
  }

 private:
  void find_units() {
    units_.resize(dependencies_.size());
    for (int edu = 0; edu < std::ssize(dependencies_); ++edu) {
      const Dependency& arc = dependencies_[edu];
      const int unit = arc.multinuclear && is_same_unit(arc.relation) ? unit_of_[arc.head] : edu;
      unit_of_.push_back(unit);
      extend(units_[unit], {target_.words().first_of(edu), target_.words().first_of(edu + 1)});
    }
  }

  static bool is_same_unit(std::string_view relation) {
    std::string name = lower_case(relation);
    std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
    return name == "sameunit";
  }

  std::vector<RelsRow> rows() {
    const std::vector<int> heads = heads_of(tree_);
    std::vector<bool> marked_edus(dependencies_.size());
    std::vector<bool> marked_edges(tree_.secondary_edges.size());
    for (const Signal& signal : tree_.signals) {
      if (is_marker(signal))
        (signal.secondary ? marked_edges[signal.source] : marked_edus[heads[signal.source]]) = true;
    }
    std::vector<RelsRow> rows;
    std::vector<bool> named(dependencies_.size());
    const auto add = [&](int dependent, int head, std::string_view relation, bool marked) {
      if (unit_of_[dependent] == unit_of_[head]) return target_.lose("relation(s) within one unit");
      rows.push_back({unit_of_[dependent], unit_of_[head], relation, marked});
      named[unit_of_[dependent]] = named[unit_of_[head]] = true;
    };
    for (int edu = 0; edu < std::ssize(dependencies_); ++edu) {
      const Dependency& arc = dependencies_[edu];
      if (arc.head != no_head && unit_of_[edu] == edu) add(edu, arc.head, arc.relation, marked_edus[edu]);
    }
    target_.lose("attachment(s) with height and nuclearity", rows.size());
    for (std::size_t index = 0; index < marked_edges.size(); ++index) {
      const SecondaryEdge& edge = tree_.secondary_edges[index];
      add(heads[edge.source], heads[edge.target], edge.relation, marked_edges[index]);
    }
    target_.lose("EDU(s) in no relation",
                 std::ranges::count_if(unit_of_, [&](int unit) { return !named[unit]; }));
    std::ranges::stable_sort(rows, {}, [](const RelsRow& row) {
      return std::pair(std::min(row.dependent, row.head), std::max(row.dependent, row.head));
    });
    return rows;
  }

  Target target_;
  const RstTree& tree_;
  std::vector<Dependency> dependencies_;
  std::vector<int> unit_of_;  // For each EDU, the first of its unit.
  std::vector<std::vector<Stretch>> units_;
};

}  // namespace

std::string write_rels(const Document& document, const WriteOptions& options, Losses& losses) {
  if (document.rst.empty() && !document.relations.empty()) return write_relation_rows(document, losses);
  return RelsWriter(document, options.dependencies, losses).write();
}

}  // namespace danwa::treebank
