// Each architecture as a TreeModel.

#include "nn/loading.h"

#include "tasks/rst/model.h"
#include "tasks/rst/scorers/llm.h"
#include "tasks/rst/scorers/stack_network.h"
#include "tasks/rst/scorers/svm.h"
#include "tasks/rst/scorers/top_down.h"
#include "tasks/rst/tree_builder.h"

namespace danwa::rst {
namespace {

template <class Net>
class Loaded : public TreeModel {
 public:
  Loaded(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
      : backend_(std::move(backend)),
        tokenizer_(tokenizer_of(bundle)),
        network_(nn::network_in<Net>(bundle, *backend_, *tokenizer_)) {}

 protected:
  std::shared_ptr<const nn::Backend> backend_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  Net network_;
};

template <class Net>
class EncoderParser final : public Loaded<Net> {
 public:
  EncoderParser(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
      : Loaded<Net>(bundle, std::move(backend)) {
    this->traits = this->network_.settings.traits();
  }

  TreeScorer read(const Document& document, Threads& threads) const override {
    const Net& network = this->network_;
    const nn::Backend& ops = *this->backend_;
    const EduText text(document, *this->tokenizer_, threads);
    const auto windows = nn::windows_over(text.bounds.back(), network.settings.sizes.window - 2,
                                          network.settings.sizes.margin);
    const auto reading = std::make_shared<const typename Net::Reading>(
        network.read(text, network.encoder.owned(text.tokens, windows, threads)));
    return {in_batches([&network, &ops, reading](std::span<const Split> splits) {
              return ops.values(network.structure(*reading, splits));
            }),
            in_batches([&network, &ops, reading](std::span<const Split> splits) {
              const LabelScores scores = network.labels(*reading, splits);
              return network.settings.labels.probabilities(ops.values(scores.nuclearities),
                                                           ops.values(scores.relations));
            })};
  }
};

class LlmParser final : public Loaded<Llm> {
 public:
  LlmParser(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
      : Loaded(bundle, std::move(backend)) {
    traits = {Search::shift_reduce, network_.settings.labels};
  }

  TreeScorer read(const Document& document, Threads& /*threads*/) const override {
    return prompted_scorer(document, traits.labels, network_.settings.span_characters(),
                           network_.chooser(*tokenizer_));
  }
};

/// The joint segmenter and parser, as one of an ensemble. It follows its first treebank.
class JointParser final : public TreeModel {
 public:
  JointParser(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
      : model_(bundle, std::move(backend)), columns_(model_.network().settings.labels_of(0)) {
    traits = {Search::splits, Labels(labels_at(model_.network().settings.labels, columns_))};
  }

  TreeScorer read(const Document& document, Threads& threads) const override {
    const Network& network = model_.network();
    Document copy = document;
    const Units units = units_of(
        network, model_.annotate(copy, {.decoder = std::nullopt, .detail = Detail::vectors}, threads));
    const auto scorer_of = [&](const SpanScorer& scorer) {
      return in_batches([&network, &scorer, tables = scorer.tables(units)](std::span<const Split> splits) {
        return network.backend.values(scorer(tables, splits));
      });
    };
    return {scorer_of(network.splits),
            [this, scorer = scorer_of(network.labels)](std::span<const Split> nodes) {
              const std::vector<float> scores = scorer(nodes);
              std::vector<float> kept;
              for (std::size_t row = 0; row < scores.size(); row += scores.size() / nodes.size()) {
                for (const int column : columns_) kept.push_back(scores[row + column]);
                softmax(std::span(kept).last(columns_.size()));
              }
              return kept;
            }};
  }

 private:
  Model model_;
  std::vector<int> columns_;
};

}  // namespace

std::unique_ptr<TreeModel> load_tree_model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend) {
  const std::string& name = bundle.manifest.architecture;
  if (name == TopDown::architecture)
    return std::make_unique<EncoderParser<TopDown>>(bundle, std::move(backend));
  if (name == StackNetwork::architecture)
    return std::make_unique<EncoderParser<StackNetwork>>(bundle, std::move(backend));
  if (name == Svm::architecture) return std::make_unique<Svm>(bundle, std::move(backend));
  if (name == Llm::architecture) return std::make_unique<LlmParser>(bundle, std::move(backend));
  return std::make_unique<JointParser>(bundle, std::move(backend));
}

}  // namespace danwa::rst
