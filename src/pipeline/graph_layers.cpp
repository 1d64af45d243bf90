#include "pipeline/graph_layers.h"

#include <algorithm>
#include <utility>

#include "base/lazy.h"
#include "doc/words.h"
#include "tasks/needs.h"

namespace danwa {

SyntaxParser load_syntax(const ParserOptions& options, const std::string& model) {
  return SyntaxParser({.model = model,
                       .threads = options.threads,
                       .progress = options.progress,
                       .budget = options.budget,
                       .backend = options.backend,
                       .language = options.language});
}

GraphStages lazy_graph_stages(const ParserOptions& options, const std::string& syntax_model) {
  const auto syntax =
      std::make_shared<Lazy<SyntaxParser>>([=] { return load_syntax(options, syntax_model); });
  const auto parser = std::make_shared<Lazy<Parser>>([=] { return Parser(options); });
  return {[syntax](Document& document) { syntax->get().parse(document); },
          [parser](Document& document) { parser->get().parse(document); }};
}

void add_graph_layers(Document& document, const GraphOptions& options, const GraphStages& stages) {
  if (document.paragraphs.empty() && document.edus.empty() && document.words.empty()) return;
  // The syntax model parses its own sentences better than those of the RST model.
  if (document.words.empty() && !document.model.empty()) document.sentences.clear();
  if (document.words.empty() ||
      (options.needs_heads() && std::ranges::none_of(document.words, is_attached)) ||
      (options.has(EdgeFamily::coreference) && document.entities.empty())) {
    stages.syntax(document);
  }
  const bool needs_edus = options.has(EdgeFamily::mini_hub) && document.edus.empty();
  if (lacks_tree(document) && (needs_edus || options.has(EdgeFamily::rst))) stages.rst(document);
}

void drop_annotation(Document& document) {
  document = {.id = std::move(document.id),
              .text = std::move(document.text),
              .paragraphs = std::move(document.paragraphs),
              .markup = std::move(document.markup),
              .meta = std::move(document.meta)};
}

}  // namespace danwa
