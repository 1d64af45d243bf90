#include <cmath>

#include "danwa/error.h"
#include "nn/adapter.h"
#include "structure/shift_reduce.h"
#include "tasks/rst/scorers/llm.h"
#include "train/choices.h"
#include "train/edu_objective.h"
#include "train/parser_objectives.h"

namespace danwa::train {
namespace {

class LlmObjective final : public EduObjective<rst::Llm> {
 public:
  explicit LlmObjective(Recipe& recipe)
      : EduObjective(recipe),
        prompts_a_step_(recipe.whole("training.prompts", 8, 1)),
        span_characters_(recipe.whole("sizes.span_characters", 240, 2)),
        seed_(recipe.whole("seed", 0, 0)),
        nf4_(recipe.choice("encoder.base", {"nf4", "exact"}) == "nf4") {}

  Base base() const override { return Base::llama; }

  int examples() const override { return static_cast<int>(std::ceil(data_.only_source().share * steps())); }
  std::vector<int> epoch(int number) const override {
    std::vector<int> chosen(examples());
    for (std::size_t i = 0; i < chosen.size(); ++i)
      chosen[i] = static_cast<int>((number * chosen.size() + i) % steps());
    return chosen;
  }

  /// The likelihood of the answers' tokens, as in any fine-tuning of a language model.
  nn::Tensor loss(int step, const nn::TorchBackend& backend, Random& /*random*/) const override {
    nn::Sequences input;
    std::vector<int> rows;
    Choices tokens;
    for (std::size_t i = step; i < order_.size(); i += steps()) {
      const auto [prompt, answer] = exchange_for(turns_[order_[i]]);
      std::vector<int> ids = network_->prompt_ids(prompt, *tokenizer_);
      for (const int id : rst::Llm::answer_ids(answer, *tokenizer_)) {
        rows.push_back(input.size() + static_cast<int>(ids.size()) - 1);
        tokens.add(settings_.encoder.vocabulary, id, 1.0F / prompts_a_step_);
        ids.push_back(id);
      }
      input.add_causal(std::span(ids).first(ids.size() - 1));
    }
    nn::Llama::Memory memory;
    return tokens.loss(
        backend, network_->decoder.logits(backend.gather(network_->decoder(input, memory), std::move(rows))));
  }

 private:
  enum class Asked { shift, reduce, nuclearity, relation };
  struct Turn {
    std::size_t document = 0;
    Split state;
    Asked asked = Asked::shift;
    Label label = {};
  };

  int steps() const { return (static_cast<int>(turns_.size()) + prompts_a_step_ - 1) / prompts_a_step_; }

  void adapt(Bundle& start) override {
    if (start.manifest.adapter_rank == 0)
      throw InputError(place_ + ": this task trains an adapter; give encoder.adapter_rank");
    settings_.sizes = start.manifest.sizes;
    settings_.sizes["span_characters"] = span_characters_;
    if (nf4_ && start.manifest.architecture.empty()) settings_.sizes[nn::base_bits_size] = 4;
    for (const Document& document : data_.only_source().train) {
      const std::size_t number = prompts_.size();
      prompts_.emplace_back(document, settings_.labels, span_characters_);
      const int edus = static_cast<int>(document.edus.size());
      const std::vector<LabelledSplit> gold = splits_of(document.rst);
      for (const auto& [state, node] : oracle_transitions(gold, edus)) {
        if (state.end < edus) turns_.push_back({number, state, node < 0 ? Asked::shift : Asked::reduce});
        if (node < 0) continue;
        for (const Asked asked : {Asked::nuclearity, Asked::relation})
          turns_.push_back({number, state, asked, gold[node].label});
      }
    }
    order_ = nn::indices(0, static_cast<int>(turns_.size()));
    Random(seed_, Random::order, -1).shuffle(order_);
  }

  std::pair<rst::Prompt, std::string> exchange_for(const Turn& turn) const {
    const rst::Prompts& prompts = prompts_[turn.document];
    if (turn.asked == Asked::nuclearity)
      return {prompts.nuclearity(turn.state), rst::Prompts::answer_for(turn.label.nuclearity)};
    if (turn.asked == Asked::relation)
      return {prompts.relation(turn.state, turn.label.nuclearity), turn.label.relation};
    const rst::Prompt prompt = prompts.action(turn.state);
    return {prompt, prompt.answers[turn.asked == Asked::reduce ? 1 : 0]};
  }

  int prompts_a_step_;
  int span_characters_;
  int seed_;
  bool nf4_;
  std::vector<rst::Prompts> prompts_;
  std::vector<Turn> turns_;
  std::vector<int> order_;
};

}  // namespace

std::unique_ptr<Objective> make_llm_objective(Recipe& recipe) {
  return std::make_unique<LlmObjective>(recipe);
}

}  // namespace danwa::train
