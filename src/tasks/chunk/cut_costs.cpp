#include "tasks/chunk/cut_costs.h"

#include <algorithm>
#include <numeric>

#include "doc/dependencies.h"
#include "structure/binarise.h"

namespace danwa::chunking {
namespace {

// The first four, and the size cost, were chosen on GUM dev.
constexpr double per_relation = 2;
constexpr double inside_node = 1;
constexpr double inside_sentence = 5;
constexpr double inside_paragraph = 1;
constexpr double after_heading = 16;
constexpr double before_heading = -4;
constexpr double per_heading_level = 0.3;

/// A relation weighs less the farther it reaches, for it is then likely to be broken by some other cut.
std::vector<double> broken_relations(const RstTree& tree, std::span<const double> places) {
  std::vector<double> changes(places.size());
  const std::vector<Dependency> arcs = dependencies_of(flatten(tree));
  for (int edu = 0; edu < std::ssize(arcs); ++edu) {
    if (arcs[edu].head == no_head) continue;
    const auto [first, last] = std::minmax(edu, arcs[edu].head);
    const double weight = per_relation * std::max(0.0, 1 - (places[last] - places[first]));
    changes[first + 1] += weight;
    changes[last + 1] -= weight;
  }
  changes.pop_back();
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
  return changes;
}

}  // namespace

std::vector<double> cut_costs(const Document& document, std::span<const double> places) {
  std::vector<double> costs = broken_relations(document.rst, places);
  // The larger the node whose children a cut parts, the weaker the bond.
  for (const RstNode& node : document.rst.nodes) {
    if (node.role == Role::root) continue;
    const RstNode& parent = document.rst.nodes[node.parent];
    if (node.first == parent.first) continue;
    costs[node.first] += inside_node / (1 + places[parent.last + 1] - places[parent.first]);
  }
  auto sentence = document.sentences.begin();
  auto paragraph = document.paragraphs.begin();
  for (std::size_t edu = 1; edu < costs.size(); ++edu) {
    const std::size_t before = document.edus[edu - 1].start;
    const std::size_t at = document.edus[edu].start;
    while (sentence != document.sentences.end() && sentence->end <= at) ++sentence;
    if (sentence != document.sentences.end() && sentence->start <= before) costs[edu] += inside_sentence;
    const auto previous = paragraph;
    while (paragraph != document.paragraphs.end() && paragraph->span.end <= at) ++paragraph;
    if (paragraph == document.paragraphs.end()) continue;
    if (previous->kind == BlockKind::heading) {
      costs[edu] += after_heading;
    } else if (paragraph->kind == BlockKind::heading) {
      costs[edu] += before_heading + per_heading_level * paragraph->level;
    }
    if (paragraph == previous) costs[edu] += inside_paragraph;
  }
  return costs;
}

}  // namespace danwa::chunking
