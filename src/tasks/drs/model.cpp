#include "tasks/drs/model.h"

#include <algorithm>
#include <limits>

#include "formats/drs/signature.h"
#include "structure/drs_search.h"

namespace danwa::drs {
namespace {

constexpr std::size_t batch_bytes = 1200;
constexpr float known_lemma_bonus = 6;

Network network_of(const Bundle& bundle, const nn::Backend& backend, const SubwordTokenizer* tokenizer) {
  nn::StoredWeights weights(backend, bundle.weights, bundle.place);
  return {Network::Settings::from(bundle.manifest, bundle.place), tokenizer, weights};
}

}  // namespace

Model::Model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
    : backend_(std::move(backend)),
      tokenizer_(bundle.manifest.encoder.layers > 0 ? tokenizer_of(bundle) : nullptr),
      network_(network_of(bundle, *backend_, tokenizer_.get())),
      lexicon_(bundle.weights) {}

void Model::parse(Document& document, Threads& threads) const {
  // A batch takes as many steps as its longest sentence, so those of one length go together, the longest
  // first.
  std::vector<Drs*> order;
  for (Drs& drs : document.drs) order.push_back(&drs);
  std::ranges::stable_sort(order, std::greater(), [](const Drs* drs) { return drs->span.size(); });
  std::vector<std::size_t> bounds = {0};
  for (std::size_t i = 0, bytes = 0; i < order.size(); ++i) {
    bytes += order[i]->span.size();
    if (bytes < batch_bytes && i + 1 < order.size()) continue;
    bounds.push_back(i + 1);
    bytes = 0;
  }
  threads.for_each(bounds.size() - 1, [&](std::size_t batch) {
    std::vector<Sentence> sentences;
    std::vector<Drs*> owners;
    for (Drs* drs : std::span(order).subspan(bounds[batch], bounds[batch + 1] - bounds[batch])) {
      drs->clauses.clear();
      drs->sbn = false;
      if (Sentence sentence(document, drs->span); sentence.size() > 0) {
        sentences.push_back(std::move(sentence));
        owners.push_back(drs);
      }
    }
    if (!sentences.empty()) parse_batch(sentences);
    for (std::size_t i = 0; i < owners.size(); ++i) {
      owners[i]->clauses = std::move(sentences[i].document.drs[0].clauses);
      for (Clause& clause : owners[i]->clauses) {
        for (Span& word : clause.words) word = sentences[i].source_of(word);
      }
    }
  });
}

void Model::parse_batch(std::span<Sentence> sentences) const {
  const nn::Backend& ops = *backend_;
  const Network::Settings& settings = network_.settings;
  std::vector<Input> inputs;
  std::vector<int> sizes;
  for (const Sentence& sentence : sentences) {
    inputs.emplace_back(sentence.document, tokenizer_.get());
    sizes.push_back(sentence.size());
  }
  const Network::Words words = network_.read(inputs);
  const std::vector<float> tag_scores = ops.values(network_.tags(words));
  std::vector<int> tags;
  for (std::size_t at = 0; at < tag_scores.size(); at += settings.tags.size())
    tags.push_back(nn::best_of(std::span(tag_scores).subspan(at, settings.tags.size())));
  const Network::Memory memory = network_.remember(inputs, words, tags);

  const int width = 2 * settings.sizes.hidden;
  Network::State state;
  state.fill(ops.constant(std::vector<float>(sentences.size() * width), width));
  auto found = search(network_.symbols, sizes, settings.sizes.beam, [&](const Beams& beams) {
    for (nn::Tensor& layer : state) layer = ops.gather(layer, beams.parents);
    const Network::Steps steps{beams.sentences, beams.bounds, beams.symbols};
    const nn::Tensor decoded = network_.decode(memory, steps, &state);
    NextScores scores{ops.values(network_.tokens(decoded)), {}};
    if (settings.has_pointers())
      scores.words = ops.values(network_.pointers(memory, steps, decoded, nn::indices(0, decoded.rows)));
    return scores;
  });
  const std::vector<float> rule_scores = ops.values(network_.rules(words));
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    sentences[i].document.drs[0].clauses = std::move(found[i]);
    restore(sentences[i].document, std::span(rule_scores).subspan(memory.bounds[i] * settings.rules.size()));
  }
}

void Model::restore(Document& sentence, std::span<const float> scores) const {
  const std::vector<LemmaRule>& rules = network_.settings.rules;
  // Where a word is a concept, a lemma that exists in its part of speech is preferred.
  const auto give_lemma = [&](std::size_t word, char part) {
    const Casings form = casings_of(sentence.slice(sentence.words[word].span));
    float most = -std::numeric_limits<float>::infinity();
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      const float own = scores[word * rules.size() + rule];
      if (own + known_lemma_bonus <= most || !rules[rule].fits(form)) continue;
      std::string lemma = rules[rule].apply(form);
      const float score = own + (lexicon_.has(lemma, part) ? known_lemma_bonus : 0);
      if (score <= most) continue;
      most = score;
      sentence.words[word].lemma = std::move(lemma);
    }
  };
  Document linked = sentence;
  restore_positions(linked, network_.settings.values);
  for (const Clause& clause : linked.drs[0].clauses) {
    for (const Span span : clause.words) {
      const char part = is_constant(clause.fields[2]) ? clause.fields[2][1] : 'n';
      give_lemma(std::ranges::find(sentence.words, span, &Word::span) - sentence.words.begin(), part);
    }
  }
  restore_positions(sentence, network_.settings.values);
}

}  // namespace danwa::drs
