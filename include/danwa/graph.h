#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "danwa/document.h"
#include "danwa/formats.h"

namespace danwa {

/// EDU nodes are level 2, and the others level 1. No edge joins the levels: a mini-hub stands for the EDU
/// with its index.
enum class NodeKind { word, hub, mini_hub, edu };

enum class EdgeFamily {
  dependency,   ///< From a word to each of its dependents.
  next,         ///< From a sentence's root to the next sentence's.
  hub,          ///< From each sentence's root to the one hub.
  coreference,  ///< From a mention's head to that of the entity's mention before it.
  mini_hub,     ///< From each word to the mini-hub of its EDU.
  rst           ///< From an EDU to each EDU that depends on it.
};

/// In the order of the enumerations.
inline constexpr std::array<std::string_view, 4> node_kind_names = {"word", "hub", "mini_hub", "edu"};
inline constexpr std::array<std::string_view, 6> edge_family_names = {"dependency",  "next",     "hub",
                                                                      "coreference", "mini_hub", "rst"};

struct GraphNode {
  NodeKind kind = NodeKind::word;
  int index = 0;  ///< Into Document::words or Document::edus; 0 for the hub.

  bool operator==(const GraphNode&) const = default;
};

struct GraphEdge {
  int source = 0;  ///< An index into Graph::nodes.
  int target = 0;
  EdgeFamily family = EdgeFamily::dependency;
  std::string relation = {};  ///< Of a `dependency` or `rst` edge.

  bool operator==(const GraphEdge&) const = default;
};

/// The two-level graph of a document (Kosaka, Kobayashi and Hayashi). Nodes are in the order of their kinds,
/// so node i is word i, and edges are in that of their families.
struct Graph {
  std::vector<GraphNode> nodes;
  std::vector<GraphEdge> edges;

  bool operator==(const Graph&) const = default;
};

struct GraphOptions {
  /// Families to leave out, with the nodes that only they use.
  std::set<EdgeFamily> without = {};
  DependencyScheme dependencies = DependencyScheme::li;  ///< For `rst` edges.

  bool has(EdgeFamily family) const { return !without.contains(family); }
  bool needs_heads() const {
    return has(EdgeFamily::dependency) || has(EdgeFamily::next) || has(EdgeFamily::hub);
  }
};

/// The families in a list such as "hub,mini_hub". Throws UsageError.
std::set<EdgeFamily> edge_families_in(std::string_view names);

/// Needs `words`, and the heads, `edus` or `rst` that the families are made from; it throws InputError
/// without them. Size and time are linear in the document.
Graph build_graph(const Document& document, const GraphOptions& options = {});

/// `options.format` is "json" (the document, with the graph under "graph"), "conllu" (the document alone),
/// "graphml" or "dot".
std::string write_graph(const Document& document, const Graph& graph, const WriteOptions& options = {},
                        std::vector<std::string>* losses = nullptr);

/// The four families without relations, then "dependency:acl" and the other universal relations, then
/// "rst:adversative-antithesis" and GUM's other relations.
std::vector<std::string> standard_edge_types();

/// For each edge, the index in `types` of its family and relation, as in "dependency:nmod:poss", or else of
/// the longest part of that before a colon. Throws InputError for an edge that fits none.
std::vector<int> edge_types_of(const Graph& graph, const std::vector<std::string>& types);

}  // namespace danwa
