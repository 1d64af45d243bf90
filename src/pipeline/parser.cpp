#include "danwa/parser.h"

#include "base/decoding.h"
#include "doc/check.h"
#include "formats/reading.h"
#include "formats/text/paragraphs.h"
#include "formats/text/plain.h"
#include "pipeline/model_choice.h"

namespace danwa {

struct Parser::State {
  explicit State(const ParserOptions& options)
      : threads(options.budget ? options.budget : std::make_shared<Threads>(options.threads)),
        models(options, *threads),
        decoder(options.decoder),
        top_k(options.top_k) {}

  /// A caller may have filled the document in by hand.
  void annotate(Document& document, std::optional<Decoder> with) const {
    const std::string place = "the document";
    check_input_size(document.text.size(), place);
    check_utf8(document.text, place);
    if (document.paragraphs.empty() && document.edus.empty() && document.markup.empty()) {
      find_paragraphs(document, ParagraphMode::automatic);
    }
    document.rst = {};
    check(document, place);
    const auto [model, treebank] = models(document);
    model->annotate(document, {with, treebank, top_k}, *threads);
  }

  std::shared_ptr<Threads> threads;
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

Threads& Parser::threads() const { return *state_->threads; }

}  // namespace danwa
