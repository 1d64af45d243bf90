#include "structure/relations.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <utility>

#include "base/characters.h"
#include "base/decoding.h"
#include "base/files.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/tree.h"
#include "formats/treebank/source.h"

namespace danwa {
namespace {

struct RelationClass {
  std::string_view name;
  std::string_view members;
};

constexpr std::array<RelationClass, 18> rstdt_classes = {{
    {"Attribution", "attribution attribution-negative attribution-positive"},
    {"Background", "background circumstance context-background context-circumstance"},
    {"Cause", "cause cause-result consequence result causal-cause causal-result"},
    {"Comparison", "analogy comparison preference proportion"},
    {"Condition", "condition contingency hypothetical otherwise contingency-condition"},
    {"Contrast",
     "antithesis concession contrast adversative-antithesis adversative-concession adversative-contrast"},
    {"Elaboration",
     "definition elaboration-additional elaboration-general-specific elaboration-object-attribute "
     "elaboration-part-whole elaboration-process-step elaboration-set-member example elaboration-attribute "
     "purpose-attribute"},
    {"Enablement", "enablement purpose purpose-goal"},
    {"Evaluation", "comment conclusion evaluation interpretation evaluation-comment"},
    {"Explanation",
     "evidence explanation-argumentative reason explanation-evidence explanation-justify "
     "explanation-motivation"},
    {"Joint", "disjunction list joint-disjunction joint-list"},
    {"Manner-Means", "manner means mode-manner mode-means"},
    {"Same-unit", "same-unit"},
    {"Summary", "restatement summary restatement-partial restatement-repetition"},
    {"Temporal",
     "inverted-sequence sequence temporal-after temporal-before temporal-same-time joint-sequence"},
    {"Textual-organization", "textualorganization organization-heading organization-preparation"},
    {"Topic-Change", "topic-drift topic-shift joint-other"},
    {"Topic-Comment",
     "comment-topic problem-solution question-answer rhetorical-question statement-response topic-comment "
     "organization-phatic topic-question topic-solutionhood"},
}};

constexpr std::array<RelationClass, 15> gum_classes = {{
    {"adversative", "adversative-antithesis adversative-concession adversative-contrast"},
    {"attribution", "attribution-negative attribution-positive"},
    {"causal", "causal-cause causal-result"},
    {"context", "context-background context-circumstance"},
    {"contingency", "contingency-condition"},
    {"elaboration", "elaboration-additional elaboration-attribute"},
    {"evaluation", "evaluation-comment"},
    {"explanation", "explanation-evidence explanation-justify explanation-motivation"},
    {"joint", "joint-disjunction joint-list joint-other joint-sequence"},
    {"mode", "mode-manner mode-means"},
    {"organization", "organization-heading organization-phatic organization-preparation"},
    {"purpose", "purpose-attribute purpose-goal"},
    {"restatement", "restatement-partial restatement-repetition"},
    {"same-unit", "same-unit"},
    {"topic", "topic-question topic-solutionhood"},
}};

std::string table_of(std::span<const RelationClass> classes) {
  std::string table;
  for (const auto& [name, members] : classes) {
    for (const std::string_view member : split_words(members)) table += fmt::format("{}\t{}\n", member, name);
  }
  return table;
}

// The cells that are not empty, without the quotation marks that spreadsheets add.
std::vector<std::string_view> table_cells(std::string_view line) {
  const std::size_t separator = line.find_first_of("\t,;");
  std::vector<std::string_view> cells =
      separator == std::string_view::npos ? split_words(line) : treebank::split_at(line, line[separator]);
  for (std::string_view& cell : cells) {
    cell = trim(cell);
    if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"'))
      cell = cell.substr(1, cell.size() - 2);
  }
  std::erase(cells, "");
  return cells;
}

}  // namespace

RelationMap RelationMap::named(const std::string& name_or_path) {
  if (name_or_path == "rstdt18") return {table_of(rstdt_classes), name_or_path};
  if (name_or_path == "gum15") return {table_of(gum_classes), name_or_path};
  if (std::error_code ignored; !std::filesystem::exists(name_or_path, ignored)) {
    throw UsageError(
        fmt::format("{}: no such table of relations; give rstdt18, gum15 or a file", name_or_path));
  }
  return {decode(read_file(name_or_path), name_or_path), name_or_path};
}

RelationMap::RelationMap(std::string_view table, std::string name) : name_(std::move(name)) {
  const treebank::Source source{table, name_};
  for (std::string_view rest = table; !rest.empty();) {
    const std::string_view line = treebank::take_line(rest);
    const std::vector<std::string_view> cells = table_cells(line);
    if (cells.empty() || cells.front().starts_with('#')) continue;
    if (cells.size() != 2) source.fail(line.data(), "expected an old and a new name; put a tab between them");
    if (cells[1] == span_relation && cells[0] != span_relation) {
      source.fail(line.data(), "\"span\" is no relation; choose another name");
    }
    const auto [entry, added] = names_.emplace(lower_case(cells[0]), cells[1]);
    if (entry->second != cells[1]) {
      source.fail(line.data(),
                  fmt::format("{} already maps to {}; keep one of the lines", treebank::in_quotes(cells[0]),
                              treebank::in_quotes(entry->second)));
    }
  }
  for (const auto& [old_name, new_name] : std::map(names_)) names_.emplace(lower_case(new_name), new_name);
}

const std::string* RelationMap::find(std::string_view relation) const {
  const std::string lower = lower_case(relation);
  for (std::string_view key = lower;; key.remove_suffix(2)) {
    if (const auto entry = names_.find(key); entry != names_.end()) return &entry->second;
    if (!key.ends_with("-e") && !key.ends_with("-n") && !key.ends_with("-s")) return nullptr;
  }
}

const std::string& RelationMap::operator()(std::string_view relation) const {
  if (const std::string* found = find(relation)) return *found;
  throw InputError(fmt::format("the relation {} is not in {}; give a table that has a line for it",
                               treebank::in_quotes(relation), name_));
}

void RelationMap::apply(RstTree& tree) const {
  for (RstNode& node : tree.nodes) {
    if (node.role == Role::satellite || is_member(node)) node.relation = (*this)(node.relation);
  }
  for (SecondaryEdge& edge : tree.secondary_edges) edge.relation = (*this)(edge.relation);
  std::set<RelationType> types;
  for (const RelationType& type : tree.relation_types) {
    if (const std::string* found = find(type.name)) types.insert({*found, type.multinuclear});
  }
  tree.relation_types.assign(types.begin(), types.end());
}

std::vector<std::string_view> gum_relations() {
  std::vector<std::string_view> names;
  for (const RelationClass& each : gum_classes) {
    for (const std::string_view name : split_words(each.members)) names.push_back(name);
  }
  return names;
}

}  // namespace danwa
