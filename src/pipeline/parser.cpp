#include "danwa/parser.h"

#include "formats/text/plain.h"
#include "nn/cpu/backend.h"
#include "tasks/rst/model.h"

namespace danwa {

struct Parser::State {
  explicit State(const ParserOptions& options)
      : model(read_bundle(find_bundle(options.model)),
              options.backend ? options.backend : nn::make_cpu_backend()),
        decoder(options.decoder),
        threads(options.budget ? options.budget : std::make_shared<Threads>(options.threads)) {}

  rst::Model model;
  Decoder decoder;
  std::shared_ptr<Threads> threads;
};

Parser::Parser(const ParserOptions& options) : state_(std::make_shared<State>(options)) {}

Document Parser::parse(std::string text) const {
  Document document = read_plain_text(std::move(text));
  parse(document);
  return document;
}

void Parser::parse(Document& document) const {
  state_->model.annotate(document, state_->decoder, *state_->threads);
}

void Parser::segment(Document& document) const {
  state_->model.annotate(document, std::nullopt, *state_->threads);
}

Threads& Parser::threads() const { return *state_->threads; }

}  // namespace danwa
