#include "tasks/relations/model.h"

#include <algorithm>
#include <iterator>

#include "doc/pairs.h"
#include "nn/loading.h"
#include "tasks/relations/finder.h"
#include "tasks/relations/mage.h"
#include "tasks/relations/senses.h"

namespace danwa::relations {
namespace {

constexpr int own_units = 256;  // Of a stretch, whose token states are held together.
constexpr int batch_tokens = 240;

class EncoderModel final : public Model {
 public:
  EncoderModel(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
      : backend_(std::move(backend)),
        tokenizer_(tokenizer_of(bundle)),
        network_(nn::network_in<Network>(bundle, *backend_, *tokenizer_)) {
    finds = !network_.settings.links.empty();
  }

  void classify(Document& document, Threads& threads) const override {
    const Document pairs = pairs_apart(document);
    const Text text(pairs, *tokenizer_, threads);
    const Network::Settings& settings = network_.settings;
    std::vector<std::vector<nn::Window>> batches;
    for (const auto& windows : windows_by_paragraph(text, settings.sizes.window - 2, settings.sizes.margin)) {
      if (batches.empty() || batches.back().back().own_end - batches.back()[0].own_start >= batch_tokens)
        batches.emplace_back();
      batches.back().insert(batches.back().end(), windows.begin(), windows.end());
    }
    std::vector<std::vector<int>> members(batches.size());
    for (int i = 0; i < std::ssize(pairs.relations); ++i) {
      const int token = nn::tokens_in(text.tokens, pairs.relations[i].arg1[0]).start;
      members[std::ranges::upper_bound(batches, token, {},
                                       [](const auto& batch) { return batch.back().own_end; }) -
              batches.begin()]
          .push_back(i);
    }
    threads.for_each(batches.size(), [&](std::size_t batch) {
      std::vector<Pair> own;
      std::vector<DiscourseRelation*> relations;
      for (const int i : members[batch]) {
        own.push_back(text.pair_of(pairs.relations[i], batches[batch][0].own_start));
        relations.push_back(&document.relations[i]);
      }
      if (own.empty()) return;
      give_senses(network_, *backend_,
                  network_.read(network_.encoder.owned(text.tokens, batches[batch]), own), relations);
    });
  }

  void find(Document& document, Threads& threads) const override {
    const Text text(document, *tokenizer_, threads);
    const int count = (text.units() + own_units - 1) / own_units;
    std::vector<std::vector<DiscourseRelation>> found(count);
    threads.for_each(count, [&](std::size_t i) {
      const auto cut = [&](std::size_t part) { return static_cast<int>(text.units() * part / count); };
      found[i] = relations_in(network_, *backend_, text, {cut(i), cut(i + 1)}, threads);
    });
    document.relations.clear();
    for (std::vector<DiscourseRelation>& part : found)
      std::ranges::move(part, std::back_inserter(document.relations));
  }

 private:
  std::shared_ptr<const nn::Backend> backend_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  Network network_;
};

class MageModel final : public Model {
 public:
  MageModel(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
      : backend_(std::move(backend)),
        weights_(*backend_, bundle.weights, bundle.place),
        network_(Mage::Settings::from(bundle.manifest, bundle.place), weights_),
        graphs_(network_.settings.graph_options(), bundle) {
    needs_entities = network_.settings.has_coreference();
  }

  void classify(Document& document, Threads& threads) const override {
    constexpr std::size_t batch = 32;
    const std::vector<WordGraph> graphs = graphs_(document, threads);
    const std::vector<std::string>& senses = network_.settings.senses;
    threads.for_each((graphs.size() + batch - 1) / batch, [&](std::size_t part) {
      std::vector<const WordGraph*> own;
      for (std::size_t i = part * batch; i < std::min(graphs.size(), (part + 1) * batch); ++i)
        own.push_back(&graphs[i]);
      const std::vector<float> scores = backend_->values(network_(own));
      for (std::size_t i = 0; i < own.size(); ++i)
        give_sense(document.relations[part * batch + i], senses,
                   std::span(scores).subspan(i * senses.size(), senses.size()));
    });
  }

 private:
  std::shared_ptr<const nn::Backend> backend_;
  nn::StoredWeights weights_;  // Only while loading.
  Mage network_;
  WordGraphs graphs_;
};

}  // namespace

std::unique_ptr<Model> load_model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend) {
  if (bundle.manifest.architecture == Mage::architecture)
    return std::make_unique<MageModel>(bundle, std::move(backend));
  return std::make_unique<EncoderModel>(bundle, std::move(backend));
}

}  // namespace danwa::relations
