#include "tasks/rst/model.h"

#include <set>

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

std::vector<RelationType> inventory_of(const std::vector<Label>& labels) {
  std::set<RelationType> types;
  for (const Label& label : labels) types.insert({label.relation, label.nuclearity == Nuclearity::nn});
  return {types.begin(), types.end()};
}

Network network_of(const Bundle& bundle, const nn::Backend& backend, const SubwordTokenizer& tokenizer) {
  nn::StoredWeights weights(backend, bundle.weights, bundle.place);
  return {Settings::from(bundle.manifest, bundle.place), tokenizer.special(), weights};
}

}  // namespace

Model::Model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
    : name_(bundle.manifest.name),
      backend_(std::move(backend)),
      tokenizer_(tokenizer_of(bundle)),
      network_(network_of(bundle, *backend_, *tokenizer_)) {}

void Model::annotate(Document& document, std::optional<Decoder> decoder, Threads& threads) const {
  const std::vector<Token> tokens = tokenize(document, *tokenizer_, threads);
  const Segmentation text = segment(network_, tokens, decoder.has_value(), threads);
  const bool given = !document.edus.empty();
  if (!given) document.edus = spans_from(document, tokens, text.first_tokens);
  if (!given || document.sentences.empty()) document.sentences = sentences_of(document.edus, text.levels);
  document.model = name_;
  document.rst = {};
  if (!decoder || document.edus.empty()) return;
  document.rst = tree_of(build_tree(network_, text, section_depths(document), *decoder, threads),
                         static_cast<int>(document.edus.size()));
  document.rst.relation_types = inventory_of(network_.settings.labels);
}

}  // namespace danwa::rst
