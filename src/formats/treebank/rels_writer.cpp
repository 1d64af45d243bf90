#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/files.h"
#include "danwa/error.h"
#include "doc/dependencies.h"
#include "formats/treebank/signal_notation.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

// Words [first, second).
using Stretch = std::pair<std::size_t, std::size_t>;

void extend(std::vector<Stretch>& stretches, Stretch next) {
  if (!stretches.empty() && next.first <= stretches.back().second) {
    stretches.back().second = std::max(stretches.back().second, next.second);
  } else {
    stretches.push_back(next);
  }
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
    const std::string id = target_.safe_name(target_.document().id, "");
    std::string out;
    for (const RelsRow& row : rows()) {
      const auto [one, two] = std::minmax(row.dependent, row.head);
      const std::string label = target_.safe_name(row.relation, "");
      out += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", id,
                         numbers(units_[one]), numbers(units_[two]), text(units_[one]), text(units_[two]),
                         text(units_[one], true), text(units_[two], true), numbers(sentences_[one]),
                         numbers(sentences_[two]), text(sentences_[one]), text(sentences_[two]),
                         row.dependent == one ? "1>2" : "1<2",
                         row.marked              ? "explicit"
                         : tree_.signals.empty() ? "_"
                                                 : "implicit",
                         label, label);
      if (out.size() > max_input_bytes) {
        throw LimitError(
            fmt::format("as rels, which repeats the sentences on each row, this would pass {} MiB; "
                        "write rsd instead",
                        max_input_bytes >> 20));
      }
    }
    return target_.finish(std::move(out));
  }

 private:
  void find_units() {
    const std::vector<bool> starts = target_.words().sentence_starts();
    std::vector<std::size_t> bounds;
    for (std::size_t word = 0; word <= starts.size(); ++word) {
      if (word == starts.size() || starts[word]) bounds.push_back(word);
    }
    units_.resize(dependencies_.size());
    sentences_.resize(dependencies_.size());
    for (int edu = 0; edu < std::ssize(dependencies_); ++edu) {
      const Dependency& arc = dependencies_[edu];
      const int unit = arc.multinuclear && is_same_unit(arc.relation) ? unit_of_[arc.head] : edu;
      unit_of_.push_back(unit);
      const Stretch own{target_.words().first_of(edu), target_.words().first_of(edu + 1)};
      extend(units_[unit], own);
      extend(sentences_[unit], {*std::prev(std::ranges::upper_bound(bounds, own.first)),
                                *std::ranges::lower_bound(bounds, own.second)});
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

  static std::string numbers(const std::vector<Stretch>& stretches) {
    std::string list;
    for (const auto& [first, end] : stretches) {
      list += (list.empty() ? "" : ",") + std::to_string(first + 1);
      if (end > first + 1) list += '-' + std::to_string(end);
    }
    return list;
  }

  std::string text(const std::vector<Stretch>& stretches, bool as_written = false) const {
    std::string words;
    for (const auto& [first, end] : stretches) {
      if (!words.empty()) words += " <*> ";
      words += joined(std::span(target_.words().all()).subspan(first, end - first), as_written);
    }
    return words;
  }

  Target target_;
  const RstTree& tree_;
  std::vector<Dependency> dependencies_;
  std::vector<int> unit_of_;  // For each EDU, the first of its unit.
  std::vector<std::vector<Stretch>> units_, sentences_;
};

}  // namespace

std::string write_rels(const Document& document, const WriteOptions& options, Losses& losses) {
  return RelsWriter(document, options.dependencies, losses).write();
}

}  // namespace danwa::treebank
