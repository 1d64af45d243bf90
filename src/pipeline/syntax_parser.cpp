#include <fmt/core.h>

#include "danwa/error.h"
#include "danwa/syntax.h"
#include "formats/text/plain.h"
#include "nn/adapter.h"
#include "nn/cpu/backend.h"
#include "pipeline/language.h"
#include "pipeline/prepare.h"
#include "pipeline/syntax_model.h"

namespace danwa {

struct SyntaxParser::State {
  explicit State(const ParserOptions& options)
      : threads(options.budget ? options.budget : std::make_shared<Threads>(options.threads)),
        named(!options.model.empty()),
        given(options.language.empty() ? std::nullopt : std::optional(Languages(options.language))),
        model(nn::read_whole_bundle(find_bundle(named ? options.model : "syntax"),
                                    {.progress = options.progress}, *threads),
              options.backend ? options.backend : nn::make_cpu_backend()) {}

  void refuse_foreign(const Document& document) const {
    if (named) return;
    const Languages languages = given ? *given : Languages(document);
    if (!languages.foreign_to(model.treebanks())) return;
    throw InputError(
        fmt::format("the text is in {}, which the model syntax was not trained on; give its trees and "
                    "entities as CoNLL-U, or name a model to parse it all the same",
                    languages.first()->name));
  }

  std::shared_ptr<Threads> threads;
  bool named;
  std::optional<Languages> given;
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
  state_->refuse_foreign(document);
  document = state_->model.annotated(document, *state_->threads);
}

Threads& SyntaxParser::threads() const { return *state_->threads; }

}  // namespace danwa
