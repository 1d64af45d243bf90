#include <fmt/core.h>

#include "structure/shift_reduce.h"
#include "tasks/rst/scorers/stack_network.h"
#include "tasks/rst/scorers/top_down.h"
#include "train/carry_over.h"
#include "train/choices.h"
#include "train/edu_objective.h"
#include "train/parser_objectives.h"
#include "train/static_vectors.h"

namespace danwa::train {
namespace {

/// What a parser should do with one document.
struct Decisions {
  std::vector<Split> candidates;
  Choices structure;
  std::vector<Split> nodes;
  Choices nuclearities;
  Choices relations;

  void add_node(Split split, const Label& label, const rst::Labels& labels, float weight) {
    nodes.push_back(split);
    nuclearities.add(rst::nuclearity_count, static_cast<int>(label.nuclearity), weight);
    relations.add(static_cast<int>(labels.relations.size()), labels.relation_of(label), weight);
  }
};

template <class Network>
class EncoderParserObjective : public EduObjective<Network> {
 public:
  explicit EncoderParserObjective(Recipe& recipe)
      : EduObjective<Network>(recipe), mask_(recipe.number("noise.mask", 0.05, 0, 1)) {
    if (!recipe.has("start")) recipe.sizes(this->settings_.sizes, Network::size_fields);
  }

  int examples() const final { return static_cast<int>(this->data_.epoch(0).size()); }
  std::vector<int> epoch(int number) const final { return this->data_.epoch(number); }

  nn::Tensor loss(int number, const nn::TorchBackend& backend, Random& random) const final {
    const Example example = this->data_.example(number);
    const auto documents =
        std::span(this->data_.only_source().train).subspan(example.first, example.end - example.first);
    std::size_t edus = 0;
    for (const Document& document : documents) edus += document.edus.size();
    const Network& network = *this->network_;
    std::vector<nn::Tensor> losses;
    for (const Document& document : documents) {
      Threads one(1);
      rst::EduText text(document, *this->tokenizer_, one);
      for (Token& token : text.tokens) {
        if (random.chance(mask_)) token.id = this->tokenizer_->special().mask;
      }
      const Decisions decisions = decisions_for(text, splits_of(document.rst), 1.0F / edus);
      if (decisions.nodes.empty()) continue;
      const int limit = network.settings.sizes.window - 2;
      const auto windows = nn::windows_over(text.bounds.back(), random.between(2 * limit / 3, limit),
                                            network.settings.sizes.margin);
      const auto reading = network.read(text, network.encoder.owned(text.tokens, windows));
      const rst::LabelScores labels = network.labels(reading, decisions.nodes);
      add_losses(decisions, network.structure(reading, decisions.candidates), labels, backend, losses);
    }
    return losses.empty() ? backend.constant(std::array{0.0F}, 1) : backend.join_rows(losses);
  }

 protected:
  virtual Decisions decisions_for(const rst::EduText& text, const std::vector<LabelledSplit>& gold,
                                  float weight) const = 0;
  virtual void add_losses(const Decisions& decisions, const nn::Tensor& structure,
                          const rst::LabelScores& labels, const nn::TorchBackend& backend,
                          std::vector<nn::Tensor>& losses) const = 0;

  /// Takes a trained start's settings, but for the labels, and returns its relations.
  std::vector<std::string> take_settings(const Bundle& start) {
    auto old = Network::Settings::from(start.manifest, start.place);
    std::swap(old.labels, this->settings_.labels);
    std::swap(old, this->settings_);
    return old.labels.relations;
  }

 private:
  double mask_;
};

class TopDownObjective final : public EncoderParserObjective<rst::TopDown> {
 public:
  explicit TopDownObjective(Recipe& recipe)
      : EncoderParserObjective(recipe),
        loss_(recipe.choice("training.loss", {"margin", "softmax"}) == "margin" ? &Choices::margin_loss
                                                                                : &Choices::loss) {
    if (recipe.has("start")) return;
    settings_.sizes.levels = std::max(settings_.sizes.levels, settings_.sizes.models);
    vectors_ = VectorSource(recipe, 50000);
  }

 private:
  void adapt(Bundle& start) override {
    if (!start.manifest.architecture.empty()) {
      const std::vector<std::string> known = take_settings(start);
      for (int level = 0; level < settings_.sizes.models; ++level) {
        carry_outputs_over(start, fmt::format("level.{}.relation", level), 2 * settings_.sizes.hidden, known,
                           settings_.labels.relations);
      }
    }
    if (!vectors_.empty())
      settings_.sizes.vector = vectors_.add_to(start, rst::TopDown::vectors_name, settings_.words);
  }

  /// Where a gold node crosses a sentence or paragraph that the models keep whole, a span is cut at its legal
  /// boundary that belongs to the widest node, and takes that node's label.
  Decisions decisions_for(const rst::EduText& text, const std::vector<LabelledSplit>& gold,
                          float weight) const override {
    const std::vector<int> depths =
        rst::with_hierarchy(std::vector<int>(text.edus() + 1), text.levels, settings_.sizes.models);
    std::vector<const LabelledSplit*> owners(text.edus());
    for (const LabelledSplit& node : gold) owners[node.split.cut] = &node;
    // A boundary between two trees belongs to no node.
    const auto width = [&](int cut) {
      return owners[cut] == nullptr ? text.edus() + 1 : owners[cut]->split.end - owners[cut]->split.start;
    };
    Decisions decisions;
    for (std::vector<nn::Range> open = {{0, text.edus()}}; !open.empty();) {
      const nn::Range span = open.back();
      open.pop_back();
      if (span.size() < 2) continue;
      const std::vector<int> cuts = legal_cuts(depths, span.start, span.end);
      const auto right = std::ranges::max_element(cuts, {}, width);
      open.insert(open.end(), {{span.start, *right}, {*right, span.end}});
      if (owners[*right] == nullptr) continue;
      for (const int cut : cuts) decisions.candidates.push_back({span.start, cut, span.end});
      decisions.structure.add(static_cast<int>(cuts.size()), static_cast<int>(right - cuts.begin()), weight);
      decisions.add_node({span.start, *right, span.end}, owners[*right]->label, settings_.labels, weight);
    }
    return decisions;
  }

  // Equations 3.18 and 3.19, with their signs put right and the rival found as Stern et al. 2017 do.
  void add_losses(const Decisions& decisions, const nn::Tensor& structure, const rst::LabelScores& labels,
                  const nn::TorchBackend& backend, std::vector<nn::Tensor>& losses) const override {
    losses.insert(losses.end(), {(decisions.structure.*loss_)(backend, structure),
                                 (decisions.nuclearities.*loss_)(backend, labels.nuclearities),
                                 (decisions.relations.*loss_)(backend, labels.relations)});
  }

  decltype(&Choices::loss) loss_;
  VectorSource vectors_;
};

class ShiftReduceObjective final : public EncoderParserObjective<rst::StackNetwork> {
 public:
  using EncoderParserObjective::EncoderParserObjective;

 private:
  void adapt(Bundle& start) override {
    if (start.manifest.architecture.empty()) return;
    const std::vector<std::string> known = take_settings(start);
    carry_outputs_over(start, "relation", settings_.sizes.hidden, known, settings_.labels.relations);
  }

  Decisions decisions_for(const rst::EduText& text, const std::vector<LabelledSplit>& gold,
                          float weight) const override {
    Decisions decisions;
    for (const auto& [state, node] : oracle_transitions(gold, text.edus())) {
      decisions.candidates.push_back(state);
      decisions.structure.add(2, node < 0 ? 0 : 1, state.end < text.edus() ? weight : 0);
      if (node >= 0) decisions.add_node(state, gold[node].label, settings_.labels, weight);
    }
    return decisions;
  }

  void add_losses(const Decisions& decisions, const nn::Tensor& structure, const rst::LabelScores& labels,
                  const nn::TorchBackend& backend, std::vector<nn::Tensor>& losses) const override {
    const nn::Tensor actions =
        backend.join_columns(std::array{backend.constant(std::vector<float>(structure.rows), 1), structure});
    losses.insert(losses.end(), {decisions.structure.loss(backend, actions),
                                 decisions.nuclearities.loss(backend, labels.nuclearities),
                                 decisions.relations.loss(backend, labels.relations)});
  }
};

}  // namespace

std::unique_ptr<Objective> make_top_down_objective(Recipe& recipe) {
  return std::make_unique<TopDownObjective>(recipe);
}

std::unique_ptr<Objective> make_shift_reduce_objective(Recipe& recipe) {
  return std::make_unique<ShiftReduceObjective>(recipe);
}

}  // namespace danwa::train
