#include "base/lazy.h"
#include "danwa/relations.h"
#include "formats/text/plain.h"
#include "pipeline/graph_layers.h"
#include "pipeline/prepare.h"
#include "pipeline/relation_step.h"
#include "pipeline/stage.h"
#include "tasks/needs.h"
#include "tasks/relations/model.h"
#include "tasks/relations/signals.h"

namespace danwa {

struct RelationParser::State {
  State(const Stage& given, const Bundle& bundle, const std::string& rst_model)
      : stage(given),
        manifest_name(bundle.manifest.name),
        treebanks(bundle.manifest.treebanks),
        model(relations::load_model(bundle, stage.options.backend)),
        rst([this, rst_model] {
          ParserOptions options = stage.options;
          options.model = rst_model;
          return Parser(options);
        }),
        syntax([this] { return load_syntax(stage.options, {}); }) {}

  Stage stage;
  std::string manifest_name;
  std::vector<Treebank> treebanks;
  std::unique_ptr<const relations::Model> model;
  Lazy<Parser> rst;
  Lazy<SyntaxParser> syntax;
};

RelationParser::RelationParser(const ParserOptions& options, const std::string& rst_model) {
  const Stage stage(options, "relations");
  state_ = std::make_shared<State>(stage, stage.load(), rst_model);
}

Document RelationParser::parse(std::string text) const {
  Document document = read_plain_text(std::move(text));
  parse(document);
  return document;
}

void RelationParser::parse(Document& document, bool signals) const {
  if (!state_->model->finds)
    throw UsageError(state_->stage.name +
                     ": this model only labels given pairs; give it pairs, or choose another");
  prepare_for_model(document);
  state_->stage.refuse_foreign(document, state_->treebanks);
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
  prepare_for_model(document);
  if (document.relations.empty()) return;
  state_->stage.refuse_foreign(document, state_->treebanks);
  if (state_->model->needs_entities && document.entities.empty()) state_->syntax.get().parse(document);
  state_->model->classify(document, threads());
  document.model = state_->manifest_name;
}

Threads& RelationParser::threads() const { return *state_->stage.options.budget; }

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
