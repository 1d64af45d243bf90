#include "formats/treebank/rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/unicode.h"

namespace danwa::treebank {
namespace {

// The nodes of `tree` that its dependencies do not bring back.
std::size_t nodes_lost(const RstTree& tree, const std::vector<Dependency>& dependencies,
                       DependencyScheme scheme) {
  // `li` loses nothing unless nuclei of one node differ in their relation.
  const auto like_first_sibling = [&](const RstNode& node) {
    return !is_member(node) || node.relation == tree.nodes[node.parent + 1].relation;
  };
  if (scheme == DependencyScheme::li && std::ranges::all_of(tree.nodes, like_first_sibling)) return 0;
  const RstTree back = tree_from(dependencies, scheme).builder.build();
  const auto key = [](const RstNode& node) { return std::pair(node.first, -node.last); };
  return std::ranges::count_if(tree.nodes, [&](const RstNode& node) {
    const auto found = std::ranges::lower_bound(back.nodes, key(node), {}, key);
    return found == back.nodes.end() || key(*found) != key(node) || found->role != node.role ||
           found->relation != node.relation;
  });
}

// For each node, the EDU whose dependency states its relation. A first nucleus shares it with the next child.
std::vector<int> bearers_of(const RstTree& tree, const std::vector<int>& heads) {
  const Children children(tree);
  std::vector<int> bearers = heads;
  for (int index = 0; index < std::ssize(tree.nodes); ++index) {
    const RstNode& node = tree.nodes[index];
    if (node.role != Role::nucleus || heads[node.parent] != heads[index]) continue;
    const std::span<const int> siblings = children.of(node.parent);
    bearers[index] =
        heads[index == siblings.back() ? siblings.front() : *std::ranges::upper_bound(siblings, index)];
  }
  return bearers;
}

int whole_number(Source source, std::string_view cell, std::string_view what) {
  const std::optional<int> number = number_in(trim(cell));
  if (!number)
    source.fail(cell.data(), fmt::format("the {} is {}; give a whole number", what, in_quotes(cell)));
  return *number;
}

int height_in(Source source, std::string_view cell) {
  return cell.empty() || cell == "_" ? 0 : whole_number(source, cell, "attachment height");
}

}  // namespace

std::vector<WrittenRow> rows_of(Target& target, DependencyScheme scheme, Notation notation) {
  const RstTree& tree = target.tree();
  const std::string_view reserved = notation == Notation::rsd ? ":|" : ":|;=";
  const std::vector<Dependency> dependencies = dependencies_of(tree, scheme);
  target.lose("tree node(s) that these dependencies cannot tell", nodes_lost(tree, dependencies, scheme));

  const std::vector<int> heads = heads_of(tree);
  const std::vector<int> bearers = bearers_of(tree, heads);
  std::vector<std::vector<std::string>> primary(dependencies.size());
  std::vector<std::vector<std::string>> secondary(tree.secondary_edges.size());
  auto words = target.words().of(tree.signals);
  for (std::size_t index = 0; index < words.size(); ++index) {
    const Signal& signal = tree.signals[index];
    (signal.secondary ? secondary[signal.source] : primary[bearers[signal.source]])
        .push_back(spell_signal(signal, std::move(words[index]), notation, target));
  }

  std::vector<WrittenRow> rows;
  rows.reserve(dependencies.size());
  for (std::size_t edu = 0; edu < dependencies.size(); ++edu) {
    Dependency& own =
        rows.emplace_back(WrittenRow{dependencies[edu], signal_field(primary[edu], notation)}).dependency;
    if (own.head != no_head) own.relation = target.safe_name(own.relation, reserved);
  }
  const std::vector<int> heights = heights_of(tree);
  for (std::size_t index = 0; index < secondary.size(); ++index) {
    const SecondaryEdge& edge = tree.secondary_edges[index];
    std::ranges::sort(secondary[index]);
    rows[heads[edge.source]].edges.push_back({heads[edge.target], heights[edge.source], heights[edge.target],
                                              target.safe_name(edge.relation, reserved),
                                              signal_field(secondary[index], notation)});
  }
  return rows;
}

Dependency dependency_in(Source source, std::string_view head, std::string_view relation,
                         std::string_view height) {
  Dependency dependency{whole_number(source, head, "head") - 1};
  if (dependency.head == no_head) return dependency;
  relation = trim(relation);
  dependency.multinuclear = relation.ends_with("_m");
  if (dependency.multinuclear || relation.ends_with("_r")) relation.remove_suffix(2);
  if (relation.empty() || relation == "_" || relation == span_relation) {
    source.fail(head.data(), "this EDU has a head but no relation; name one");
  }
  dependency.relation = relation;
  dependency.height = height_in(source, height);
  return dependency;
}

ReadRow::Edge edge_in(Source source, std::string_view target, std::string_view relation,
                      std::string_view rest) {
  if (relation.empty()) source.fail(target.data(), "a secondary edge has no relation; name one");
  const int source_height = height_in(source, take_until(rest, ':'));
  const int target_height = height_in(source, take_until(rest, ':'));
  return {whole_number(source, target, "target of a secondary edge") - 1, source_height, target_height,
          relation, rest};
}

void expect_id(Source source, std::string_view id, std::size_t before) {
  if (static_cast<std::size_t>(whole_number(source, id, "EDU's number")) != before + 1) {
    source.fail(id.data(),
                fmt::format("EDU {} stands where EDU {} belongs; number them in order from 1, without gaps",
                            trim(id), before + 1));
  }
}

RstTree tree_of_rows(Source source, const std::vector<ReadRow>& rows, DependencyScheme scheme,
                     SignalReader signals) {
  const auto fail = [&](std::size_t edu, std::string_view fault) {
    source.fail(rows[edu].place, fmt::format("EDU {} {}", edu + 1, fault));
  };
  const auto expect = [&](std::size_t edu, int other) {
    if (other >= 0 && other < std::ssize(rows)) return;
    fail(edu, fmt::format("names EDU {}, which does not exist; the file may be cut off", other + 1));
  };
  std::vector<Dependency> dependencies;
  for (const ReadRow& row : rows) {
    if (row.dependency.head != no_head) expect(dependencies.size(), row.dependency.head);
    dependencies.push_back(row.dependency);
  }
  DependencyTree tree = tree_from(std::move(dependencies), scheme);
  if (!tree.cyclic.empty()) fail(tree.cyclic.front(), "is its own ancestor; break the cycle of heads");
  if (!tree.crossing.empty()) {
    fail(tree.crossing.front(),
         "is parted from its head by an EDU that hangs elsewhere, which no tree can hold; "
         "change a head so that no dependencies cross");
  }
  RstTree& draft = tree.builder.draft();
  const auto node_at = [&](std::size_t edu, std::size_t height) {
    return tree.spines[edu][std::min(height, tree.spines[edu].size() - 1)];
  };
  for (std::size_t edu = 0; edu < rows.size(); ++edu) {
    signals.read(rows[edu].signals, tree.spines[edu].back(), false, draft.signals);
    for (const ReadRow::Edge& edge : rows[edu].edges) {
      expect(edu, edge.target);
      signals.read(edge.signals, static_cast<int>(draft.secondary_edges.size()), true, draft.signals);
      draft.secondary_edges.push_back({node_at(edu, edge.source_height),
                                       node_at(edge.target, edge.target_height), std::string(edge.relation)});
    }
  }
  return std::move(tree.builder).build();
}

}  // namespace danwa::treebank
