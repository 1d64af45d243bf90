#include "danwa/parser.h"

#include "formats/text/plain.h"
#include "nn/adapter.h"
#include "nn/cpu/backend.h"
#include "tasks/rst/model.h"

namespace danwa {

struct Parser::State {
  explicit State(const ParserOptions& options)
      : threads(options.budget ? options.budget : std::make_shared<Threads>(options.threads)),
        model(nn::read_whole_bundle(find_bundle(options.model), {.progress = options.progress}, *threads),
              options.backend ? options.backend : nn::make_cpu_backend()),
        decoder(options.decoder) {}

  std::shared_ptr<Threads> threads;
  rst::Model model;
  Decoder decoder;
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
