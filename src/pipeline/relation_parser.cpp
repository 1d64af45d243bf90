#include "danwa/relations.h"
#include "formats/text/plain.h"
#include "pipeline/graph_layers.h"
#include "pipeline/relation_step.h"
#include "pipeline/segmenting_stage.h"
#include "tasks/needs.h"
#include "tasks/relations/model.h"
#include "tasks/relations/signals.h"

namespace danwa {

struct RelationParser::State : SegmentingStage {
  State(const ParserOptions& given, const std::string& rst_model)
      : SegmentingStage(given, "relations", rst_model),
        model(relations::load_model(load_own(), options.backend)),
        syntax([this] { return load_syntax(options, {}); }) {}

  std::unique_ptr<const relations::Model> model;
  Lazy<SyntaxParser> syntax;
};

RelationParser::RelationParser(const ParserOptions& options, const std::string& rst_model)
    : state_(std::make_shared<State>(options, rst_model)) {}

Document RelationParser::parse(std::string text) const {
  Document document = read_plain_text(std::move(text));
  parse(document);
  return document;
}

void RelationParser::parse(Document& document, bool signals) const {
  if (!state_->model->finds)
    throw UsageError(state_->name + ": this model only labels given pairs; give it pairs, or choose another");
  state_->admit(document);
  if (signals && lacks_tree(document)) {
    state_->rst.get().parse(document);
  } else if (document.edus.empty() || document.sentences.empty()) {
    RstTree given = std::move(document.rst);
    state_->rst.get().segment(document);
    document.rst = std::move(given);
  }
  state_->model->find(document, threads());
  if (signals) relations::add_signals(document);
  document.model = state_->manifest_name;
}

void RelationParser::classify(Document& document) const {
  state_->admit(document);
  if (document.relations.empty()) return;
  if (state_->model->needs_entities && document.entities.empty()) state_->syntax.get().parse(document);
  state_->model->classify(document, threads());
  document.model = state_->manifest_name;
}

Threads& RelationParser::threads() const { return *state_->options.budget; }

void add_relations(const RelationParser& parser, Document& document, bool pairs, std::string_view format) {
  if (pairs && document.relations.empty() && !document.text.empty())
    throw InputError("the document has no pairs to label; leave the option pairs out to find them");
  const bool table = format == "rels";
  pairs ? parser.classify(document) : parser.parse(document, !table);
  // A table of a document with a tree would have the tree's relations.
  if (table) document.rst = {};
  if (table && document.relations.empty()) document = {};
}

}  // namespace danwa
