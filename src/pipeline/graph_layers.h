#pragma once

#include <functional>
#include <string>

#include "danwa/graph.h"
#include "danwa/syntax.h"

namespace danwa {

/// The models. Each is called only for a document that needs it, so a caller may load it then.
struct GraphStages {
  std::function<void(Document&)> syntax;  ///< As SyntaxParser::parse().
  std::function<void(Document&)> rst;     ///< As Parser::parse().
};

/// The syntax model of this name or folder, or else "syntax", with the threads, backend and language of
/// `options`.
SyntaxParser load_syntax(const ParserOptions& options, const std::string& model);

/// The stages from an RST model's options and a syntax model's name. Each model is loaded when first needed.
GraphStages lazy_graph_stages(const ParserOptions& options, const std::string& syntax_model);

/// Gives a document the layers that its graph needs, and keeps those that it has.
void add_graph_layers(Document& document, const GraphOptions& options, const GraphStages& stages);

/// Leaves the id, the text with its paragraphs and markup, and `meta`.
void drop_annotation(Document& document);

}  // namespace danwa
