#include <cstdint>

#include "bindings.h"
#include "choices.h"
#include "danwa/graph.h"
#include "gil.h"
#include "pipeline/graph_layers.h"

namespace danwa::python {
namespace {

/// `syntax` and `rst` each take a document and give the annotated one.
Document with_graph_layers(Document document, const std::string& without, const nb::callable& syntax,
                           const nb::callable& rst) {
  const auto stage = [](const nb::callable& annotate) {
    return [&annotate](Document& each) { each = nb::cast<Document>(annotate(std::move(each))); };
  };
  add_graph_layers(document, {edge_families_in(without)}, {stage(syntax), stage(rst)});
  return document;
}

void make_graph(Graph* self, const Document& document, const std::string& without,
                const std::string& dependencies) {
  const GraphOptions options{edge_families_in(without), scheme_named(dependencies)};
  new (self) Graph(without_gil_if_long(document.text.size(), [&] { return build_graph(document, options); }));
}

auto node_rows(const Graph& graph) {
  std::vector<std::pair<std::string, int>> rows;
  rows.reserve(graph.nodes.size());
  for (const auto [kind, index] : graph.nodes)
    rows.emplace_back(node_kind_names[static_cast<int>(kind)], index);
  return rows;
}

auto edge_rows(const Graph& graph) {
  std::vector<std::tuple<int, int, std::string, std::optional<std::string>>> rows;
  rows.reserve(graph.edges.size());
  for (const auto& [source, target, family, relation] : graph.edges) {
    rows.emplace_back(source, target, edge_family_names[static_cast<int>(family)],
                      relation.empty() ? std::nullopt : std::optional(relation));
  }
  return rows;
}

nb::bytearray buffer_of(const std::vector<std::int64_t>& numbers) {
  return nb::bytearray(numbers.data(), numbers.size() * sizeof(std::int64_t));
}

/// Two matrices of 64-bit integers: the nodes' kinds and indices, and the edges' sources, targets and types.
auto matrices(const Graph& graph, const std::vector<std::string>& names, bool reverse) {
  std::vector<std::int64_t> nodes;
  nodes.reserve(2 * graph.nodes.size());
  for (const GraphNode node : graph.nodes) nodes.push_back(static_cast<int>(node.kind));
  for (const GraphNode node : graph.nodes) nodes.push_back(node.index);
  const std::vector<int> types = edge_types_of(graph, names);
  const std::size_t width = types.size() * (reverse ? 2 : 1);
  std::vector<std::int64_t> edges(3 * width);
  const auto put = [&](std::size_t column, int source, int target, std::int64_t type) {
    edges[column] = source;
    edges[width + column] = target;
    edges[2 * width + column] = type;
  };
  for (std::size_t index = 0; index < types.size(); ++index) {
    const GraphEdge& edge = graph.edges[index];
    put(index, edge.source, edge.target, types[index]);
    if (reverse) put(types.size() + index, edge.target, edge.source, std::ssize(names) + types[index]);
  }
  return std::pair(buffer_of(nodes), buffer_of(edges));
}

auto render_graph(const Graph& graph, const Document& document, const std::string& format,
                  const std::string& dependencies) {
  return without_gil_if_long(document.text.size(), [&] {
    std::vector<std::string> losses;
    std::string text = write_graph(document, graph, {format, scheme_named(dependencies)}, &losses);
    return std::pair(std::move(text), std::move(losses));
  });
}

}  // namespace

void bind_graphs(nb::module_& module) {
  nb::class_<Graph>(module, "Graph")
      .def("__init__", make_graph)
      .def("nodes", node_rows)
      .def("edges", edge_rows)
      .def("matrices", matrices)
      .def("render", render_graph);
  module.def("with_graph_layers", with_graph_layers);
  module.def("standard_edge_types", standard_edge_types);
}

}  // namespace danwa::python
