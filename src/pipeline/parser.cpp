#include "danwa/parser.h"

#include "formats/text/plain.h"
#include "pipeline/model_choice.h"
#include "pipeline/prepare.h"
#include "pipeline/tree_parser.h"

namespace danwa {

struct Parser::State {
  explicit State(const ParserOptions& options) : decoder(options.decoder), top_k(options.top_k) {
    if (TreeParser::takes(options.model)) {
      others.emplace(options);
    } else {
      models.emplace(options);
    }
  }

  void annotate(Document& document, std::optional<Decoder> with) const {
    document.rst = {};
    prepare_for_model(document);
    if (others) return others->annotate(document, with);
    const auto [model, treebank] = (*models)(document);
    model->annotate(document, {with, treebank, top_k}, models->threads());
  }

  std::optional<ModelChoice> models;  // One of these two.
  std::optional<TreeParser> others;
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

Threads& Parser::threads() const {
  return state_->others ? state_->others->threads() : state_->models->threads();
}

}  // namespace danwa
