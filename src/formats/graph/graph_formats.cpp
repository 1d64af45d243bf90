#include "formats/graph/graph_formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/json_string.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "doc/words.h"
#include "formats/drawing/lettering.h"
#include "formats/text/json.h"
#include "formats/treebank/target.h"
#include "formats/treebank/treebank.h"

namespace danwa {
namespace {

using treebank::append;

std::string_view name_of(NodeKind kind) { return node_kind_names[static_cast<int>(kind)]; }
std::string_view name_of(EdgeFamily family) { return edge_family_names[static_cast<int>(family)]; }

// In networkx's node-link shape.
std::string graph_json(const Document& document, const Graph& graph, const WriteOptions& options,
                       Losses& losses) {
  std::string json = write_json(document, options, losses);
  json.resize(json.rfind('}'));
  json += R"(,"graph":{"directed":true,"multigraph":true,"nodes":[)";
  for (std::size_t id = 0; id < graph.nodes.size(); ++id) {
    append(json, id > 0 ? "," : "", R"({"id":)", id, R"(,"kind":")", name_of(graph.nodes[id].kind),
           R"(","index":)", graph.nodes[id].index, '}');
  }
  json += R"(],"edges":[)";
  for (const GraphEdge& edge : graph.edges) {
    append(json, &edge != graph.edges.data() ? "," : "", R"({"source":)", edge.source, R"(,"target":)",
           edge.target, R"(,"family":")", name_of(edge.family), '"');
    if (!edge.relation.empty()) append_json_string(json += R"(,"relation":)", edge.relation);
    json += '}';
  }
  json += "]}}\n";
  return json;
}

std::string graph_conllu(const Document& document, const Graph& /*graph*/, const WriteOptions& options,
                         Losses& losses) {
  return treebank::write_conllu(document, options, losses);
}

constexpr std::string_view graphml_keys = R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="name" for="graph" attr.name="name" attr.type="string"/>
<key id="kind" for="node" attr.name="kind" attr.type="string"/>
<key id="index" for="node" attr.name="index" attr.type="int"/>
<key id="start" for="node" attr.name="start" attr.type="int"/>
<key id="end" for="node" attr.name="end" attr.type="int"/>
<key id="text" for="node" attr.name="text" attr.type="string"/>
<key id="lemma" for="node" attr.name="lemma" attr.type="string"/>
<key id="upos" for="node" attr.name="upos" attr.type="string"/>
<key id="family" for="edge" attr.name="family" attr.type="string"/>
<key id="relation" for="edge" attr.name="relation" attr.type="string"/>
<graph edgedefault="directed">)";

std::string graph_graphml(const Document& document, const Graph& graph, const WriteOptions& /*options*/,
                          Losses& /*losses*/) {
  const CodePointIndex points(document.text);
  std::string xml(graphml_keys);
  const auto data = [&](std::string_view key, const auto& value) {
    append(xml, R"(<data key=")", key, R"(">)", value, "</data>");
  };
  const auto text = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) data(key, markup_escaped(displayable(value)));
  };
  const auto place = [&](Span span) {
    data("start", points.point_at(span.start));
    data("end", points.point_at(span.end));
  };
  text("name", document.id);
  for (std::size_t id = 0; id < graph.nodes.size(); ++id) {
    const auto [kind, index] = graph.nodes[id];
    append(xml, "\n<node id=\"", id, "\">");
    data("kind", name_of(kind));
    data("index", index);
    if (kind == NodeKind::word) {
      const Word& word = document.words[index];
      place(word.span);
      text("text", form_of(document, word));
      text("lemma", word.lemma);
      text("upos", word.upos);
    } else if (kind == NodeKind::edu) {
      place(document.edus[index]);
      text("text", prose(document, document.edus[index]));
    }
    xml += "</node>";
  }
  for (const GraphEdge& edge : graph.edges) {
    append(xml, "\n<edge source=\"", edge.source, "\" target=\"", edge.target, "\">");
    data("family", name_of(edge.family));
    text("relation", edge.relation);
    xml += "</edge>";
  }
  xml += "\n</graph>\n</graphml>\n";
  return xml;
}

// Graphviz reads entities in labels, and refuses a long string unless it is a sum of short ones.
std::string dot_label(std::string_view text) {
  constexpr int columns = 40;
  const std::string shown = displayable(text);
  std::string label = "\"";
  for (const std::string_view line : wrapped(shown, columns)) {
    if (label.size() > 1) label += R"(\n" + ")";
    for (const char letter : line) {
      if (letter == '"' || letter == '\\') label += '\\';
      label += letter;
      if (letter == '&') label += "amp;";
    }
  }
  return label + '"';
}

// In the order of the enumerations.
constexpr std::array<std::string_view, 4> dot_node_styles = {"", ", shape=doublecircle",
                                                             ", shape=circle, color=gray", ", shape=box"};
constexpr std::array<std::string_view, 6> dot_edge_styles = {"",
                                                             ", color=darkgreen, constraint=false",
                                                             ", color=gray, style=dashed",
                                                             ", color=red, constraint=false",
                                                             ", color=gray, style=dotted",
                                                             ", color=blue"};

std::string graph_dot(const Document& document, const Graph& graph, const WriteOptions& /*options*/,
                      Losses& /*losses*/) {
  std::string dot;
  append(dot, "digraph {\n  label=", dot_label(document.id), ";\n");
  for (std::size_t id = 0; id < graph.nodes.size(); ++id) {
    const auto [kind, index] = graph.nodes[id];
    const std::string number = std::to_string(index + 1);
    const std::string text = kind == NodeKind::word  ? std::string(form_of(document, document.words[index]))
                             : kind == NodeKind::edu ? number + ": " + prose(document, document.edus[index])
                             : kind == NodeKind::hub ? "hub"
                                                     : number;
    append(dot, "  ", id, " [kind=", name_of(kind), ", label=", dot_label(text),
           dot_node_styles[static_cast<int>(kind)], "];\n");
  }
  for (const GraphEdge& edge : graph.edges) {
    append(dot, "  ", edge.source, " -> ", edge.target, " [family=", name_of(edge.family));
    if (!edge.relation.empty()) append(dot, ", label=", dot_label(edge.relation));
    append(dot, dot_edge_styles[static_cast<int>(edge.family)], "];\n");
  }
  dot += "}\n";
  return dot;
}

constexpr std::array graph_formats = {
    GraphFormat{"json", true, graph_json}, GraphFormat{"conllu", true, graph_conllu},
    GraphFormat{"graphml", false, graph_graphml}, GraphFormat{"dot", true, graph_dot}};

}  // namespace

std::vector<std::string> graph_format_names() {
  std::vector<std::string> names;
  names.reserve(graph_formats.size());
  for (const GraphFormat& format : graph_formats) names.emplace_back(format.name);
  return names;
}

const GraphFormat& graph_format_named(std::string_view name) {
  const auto found = std::ranges::find(graph_formats, name, &GraphFormat::name);
  if (found != graph_formats.end()) return *found;
  std::string known;
  for (const GraphFormat& format : graph_formats) append(known, known.empty() ? "" : ", ", format.name);
  throw UsageError(fmt::format("cannot write a graph as '{}'; choose one of {}", name, known));
}

std::string write_graph(const Document& document, const Graph& graph, const WriteOptions& options,
                        std::vector<std::string>* losses) {
  Losses unheard;
  return graph_format_named(options.format)
      .write(document, graph, options, losses != nullptr ? *losses : unheard);
}

}  // namespace danwa
