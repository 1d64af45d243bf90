#include "tasks/rst/model.h"

#include "nn/loading.h"
#include "structure/blocks.h"
#include "tasks/rst/tree_builder.h"

namespace danwa::rst {
namespace {

std::vector<Span> sentences_of(const std::vector<Span>& edus, const std::vector<Level>& levels) {
  std::vector<Span> sentences;
  for (std::size_t i = 0; i < edus.size(); ++i) {
    if (i == 0 || levels[i] != Level::edu) sentences.push_back(edus[i]);
    sentences.back().end = edus[i].end;
  }
  return sentences;
}

/// Lets EDUs start only with given words, and makes one start with each given sentence.
void follow_words(const Document& document, std::vector<Token>& tokens) {
  auto word = document.words.begin();
  auto sentence = document.sentences.begin();
  std::size_t word_end = 0;  // Of the words before `word`.
  for (Token& token : tokens) {
    for (; word != document.words.end() && (word->span.start < token.start || word->continues_token);
         ++word) {
      word_end = word->span.end;
    }
    const bool inside = token.start < word_end;
    if (inside && token.edu_break == Break::allowed) token.edu_break = Break::forbidden;
    // By the end of the sentence before, since a token may start ahead of its word, with opening markup.
    for (; !inside && sentence != document.sentences.end() && sentence->end <= token.start; ++sentence) {
      token.edu_break = Break::forced;
    }
  }
}

}  // namespace

Model::Model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
    : name_(bundle.manifest.name),
      backend_(std::move(backend)),
      tokenizer_(tokenizer_of(bundle)),
      network_(nn::network_in<Network>(bundle, *backend_, *tokenizer_)) {
  const Settings& settings = network_.settings;
  for (int treebank = 0; treebank < std::max<int>(1, std::ssize(settings.treebanks)); ++treebank) {
    const std::vector<int> labels = settings.labels_of(treebank);
    inventories_.push_back({labels, relation_types_of(labels_at(settings.labels, labels))});
  }
}

Segmentation Model::annotate(Document& document, const Request& request, Threads& threads) const {
  const Inventory& inventory = inventories_.at(request.treebank);
  const bool given = !document.edus.empty();
  std::vector<Token> tokens = tokenize(document, *tokenizer_, threads);
  if (!given && !document.words.empty()) follow_words(document, tokens);
  const Detail detail = std::max(request.detail, request.decoder ? Detail::vectors : Detail::edus);
  Segmentation text = segment(network_, tokens, detail, threads, request.treebank);
  if (!given) document.edus = spans_from(document, tokens, text.first_tokens);
  if ((!given && document.words.empty()) || document.sentences.empty()) {
    document.sentences = sentences_of(document.edus, text.levels);
  }
  document.model = name_;
  document.rst = {};
  if (!request.decoder || document.edus.empty()) return text;
  const TreeOptions options{*request.decoder, inventory.labels, request.top_k};
  document.rst = tree_of(build_tree(network_, text, section_depths(document), options, threads),
                         static_cast<int>(document.edus.size()));
  document.rst.relation_types = inventory.relations;
  return text;
}

}  // namespace danwa::rst
