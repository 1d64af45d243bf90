#include "danwa/parser.h"

#include "formats/text/plain.h"
#include "pipeline/model_choice.h"
#include "pipeline/prepare.h"

namespace danwa {

struct Parser::State {
  explicit State(const ParserOptions& options)
      : models(options), decoder(options.decoder), top_k(options.top_k) {}

  void annotate(Document& document, std::optional<Decoder> with) const {
    document.rst = {};
    prepare_for_model(document);
    const auto [model, treebank] = models(document);
    model->annotate(document, {with, treebank, top_k}, models.threads());
  }

  ModelChoice models;
  Decoder decoder;
  int top_k;
};

Parser::Parser(const ParserOptions& options) : state_(std::make_shared<State>(options)) {}

Document Parser::parse(std::string text) const {
  Document document = read_plain_text(std::move(text));
  parse(document);
  return document;
}

void Parser::parse(Document& document) const { state_->annotate(document, state_->decoder); }

void Parser::segment(Document& document) const { state_->annotate(document, std::nullopt); }

Threads& Parser::threads() const { return state_->models.threads(); }

}  // namespace danwa
