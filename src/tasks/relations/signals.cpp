#include "tasks/relations/signals.h"

#include <algorithm>
#include <set>

#include "base/characters.h"
#include "base/unicode.h"
#include "doc/relations.h"
#include "doc/tree.h"

namespace danwa::relations {
namespace {

constexpr const char* marker_type = "dm";

int edu_at(const Document& document, std::size_t byte) {
  const auto found = std::ranges::upper_bound(document.edus, byte, {}, &Span::end);
  return static_cast<int>(std::min(found - document.edus.begin(), std::ssize(document.edus) - 1));
}

/// The node that bears the relation between two EDUs, or no_parent.
int bearer_between(const RstTree& tree, const std::vector<int>& leaves, int own, int other) {
  const auto highest_without = [&](int edu, int absent) {
    int node = leaves[edu];
    for (int up = tree.nodes[node].parent;
         up != no_parent && (absent < tree.nodes[up].first || absent > tree.nodes[up].last);
         up = tree.nodes[up].parent)
      node = up;
    return node;
  };
  const int near = highest_without(own, other);
  if (own == other || tree.nodes[near].parent == no_parent) return no_parent;
  const int bearer = tree.nodes[near].relation == span_relation ? highest_without(other, own) : near;
  const std::string name = case_folded(tree.nodes[bearer].relation);
  return name.starts_with("same") || name.starts_with("attribution") ? no_parent : bearer;
}

}  // namespace

void add_signals(Document& document) {
  RstTree& tree = document.rst;
  if (tree.empty()) return;
  const std::vector<int> leaves = leaves_of(tree);
  std::set<std::size_t> marked;
  for (const Signal& signal : tree.signals) {
    if ((signal.type == marker_type || signal.type == "orphan") && !signal.tokens.empty())
      marked.insert(signal.tokens[0].start);
  }
  const std::size_t before = tree.signals.size();
  for (const DiscourseRelation& relation : document.relations) {
    if (relation.type != explicit_type || relation.connective.empty() ||
        marked.contains(relation.connective[0].start))
      continue;
    const int own = edu_at(document, relation.connective[0].start);
    // The ends of Arg1, the nearest first, since a tree's brackets often differ from an argument's further
    // out.
    std::vector<int> others;
    for (const Span span : relation.arg1)
      others.insert(others.end(), {edu_at(document, span.end - 1), edu_at(document, span.start)});
    others.push_back(edu_at(document, relation.arg2[0].start));
    std::stable_sort(others.begin(), others.end() - 1,
                     [&](int a, int b) { return std::abs(a - own) < std::abs(b - own); });
    for (const int other : others) {
      const int bearer = bearer_between(tree, leaves, own, other);
      if (bearer == no_parent) continue;
      Signal& signal = tree.signals.emplace_back(Signal{bearer, false, marker_type, marker_type});
      for (const Span span : relation.connective) {
        for (const std::string_view word : split_words(document.slice(span))) {
          const std::size_t start = word.data() - document.text.data();
          signal.tokens.push_back({start, start + word.size()});
        }
      }
      break;
    }
  }
  if (tree.signals.size() > before &&
      std::ranges::count(tree.signal_types, marker_type, &SignalType::type) == 0)
    tree.signal_types.push_back({marker_type, {marker_type}});
}

}  // namespace danwa::relations
