#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/unicode.h"
#include "danwa/error.h"
#include "danwa/graph.h"
#include "formats/treebank/source.h"
#include "structure/relations.h"

namespace danwa {
namespace {

// Those of Universal Dependencies 2, but for root, which no edge bears.
constexpr std::string_view universal_relations =
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated "
    "expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum "
    "vocative xcomp";

}  // namespace

std::set<EdgeFamily> edge_families_in(std::string_view names) {
  std::set<EdgeFamily> families;
  while (!names.empty()) {
    std::string name(trim(treebank::take_until(names, ',')));
    std::ranges::replace(name, '-', '_');
    const auto found = std::ranges::find(edge_family_names, name);
    if (found == edge_family_names.end()) {
      std::string known;
      for (const std::string_view family : edge_family_names) (known += known.empty() ? "" : ", ") += family;
      throw UsageError(
          fmt::format("no family of edges is named {}; choose among {}", treebank::in_quotes(name), known));
    }
    families.insert(static_cast<EdgeFamily>(found - edge_family_names.begin()));
  }
  return families;
}

std::vector<std::string> standard_edge_types() {
  std::vector<std::string> types = {"next", "hub", "coreference", "mini_hub"};
  for (const std::string_view name : split_words(universal_relations))
    types.push_back(fmt::format("dependency:{}", name));
  for (const std::string_view name : gum_relations()) types.push_back(fmt::format("rst:{}", name));
  return types;
}

std::vector<int> edge_types_of(const Graph& graph, const std::vector<std::string>& types) {
  std::unordered_map<std::string_view, int> numbers;
  for (int index = 0; index < std::ssize(types); ++index) numbers.emplace(types[index], index);
  std::vector<int> found;
  found.reserve(graph.edges.size());
  std::string name;
  for (const GraphEdge& edge : graph.edges) {
    const std::string_view family = edge_family_names[static_cast<int>(edge.family)];
    name = family;
    if (!edge.relation.empty()) (name += ':') += edge.relation;
    std::string_view part = name;
    while (part != family && !numbers.contains(part)) part = part.substr(0, part.rfind(':'));
    const auto number = numbers.find(part);
    if (number == numbers.end()) {
      throw InputError(
          fmt::format(R"(no edge type fits {}; add that to the types, or "{}" for all such edges)",
                      treebank::in_quotes(name), family));
    }
    found.push_back(number->second);
  }
  return found;
}

}  // namespace danwa
