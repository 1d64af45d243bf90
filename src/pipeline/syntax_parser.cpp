#include "danwa/syntax.h"
#include "formats/text/plain.h"
#include "pipeline/prepare.h"
#include "pipeline/stage.h"
#include "pipeline/syntax_model.h"

namespace danwa {

struct SyntaxParser::State {
  explicit State(const ParserOptions& options)
      : stage(options, "syntax"), model(stage.load(), stage.options.backend) {}

  Stage stage;
  SyntaxModel model;
};

SyntaxParser::SyntaxParser(const ParserOptions& options) : state_(std::make_shared<State>(options)) {}

Document SyntaxParser::parse(std::string text) const {
  Document document = read_plain_text(std::move(text));
  parse(document);
  return document;
}

void SyntaxParser::parse(Document& document) const {
  prepare_for_model(document);
  state_->stage.refuse_foreign(document, state_->model.treebanks(),
                               "give its trees and entities as CoNLL-U, or ");
  document = state_->model.annotated(document, threads());
}

Threads& SyntaxParser::threads() const { return *state_->stage.options.budget; }

}  // namespace danwa
