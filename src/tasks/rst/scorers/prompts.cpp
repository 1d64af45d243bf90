#include "tasks/rst/scorers/prompts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.h"
#include "doc/prose.h"
#include "nn/pairs.h"

namespace danwa::rst {
namespace {

constexpr std::array prompted_nuclearities = {Nuclearity::nn, Nuclearity::ns, Nuclearity::sn};

}  // namespace

Prompts::Prompts(const Document& document, const Labels& labels, int span_characters)
    : labels_(&labels), span_characters_(span_characters), starts_{0} {
  for (const Span& edu : document.edus) starts_.push_back(((text_ += prose(document, edu)) += ' ').size());
}

const char* Prompts::answer_for(Nuclearity nuclearity) {
  return std::array{"nucleus-satellite", "satellite-nucleus",
                    "nucleus-nucleus"}[static_cast<int>(nuclearity)];
}

std::string Prompts::span(int start, int end) const {
  const std::string_view whole =
      std::string_view(text_).substr(starts_[start], starts_[end] - starts_[start] - 1);
  std::size_t head = 0;
  std::size_t tail = whole.size();
  for (int i = 0; i < span_characters_ / 2 && head < tail; ++i) {
    next_code_point(whole, head);
    while (!starts_code_point(whole[--tail])) {
    }
  }
  if (head >= tail) return std::string(whole);
  if (const std::size_t space = whole.rfind(' ', head); space != whole.npos) head = space;
  if (const std::size_t space = whole.find(' ', tail - 1); space != whole.npos) tail = space + 1;
  return fmt::format("{} ... {}", whole.substr(0, head), whole.substr(tail));
}

std::string Prompts::spans(Split node) const {
  return fmt::format("Span2: {}\nSpan1: {}\nNucleus label", span(node.start, node.cut),
                     span(node.cut, node.end));
}

Prompt Prompts::action(Split state) const {
  return {fmt::format(
              "Stack2: {}\nStack1: {}\nQueue1: {}\nAction (shift or reduce):", span(state.start, state.cut),
              span(state.cut, state.end), span(state.end, state.end + 1)),
          {"shift", "reduce"}};
}

Prompt Prompts::nuclearity(Split node) const {
  Prompt prompt;
  for (const Nuclearity one : prompted_nuclearities) {
    if (std::ranges::count(labels_->all, one, &Label::nuclearity) > 0)
      prompt.answers.emplace_back(answer_for(one));
  }
  prompt.text = fmt::format("{} ({}):", spans(node), fmt::join(prompt.answers, ", "));
  return prompt;
}

Prompt Prompts::relation(Split node, Nuclearity nuclearity) const {
  Prompt prompt{fmt::format("{}: {}\nRelation label ({}):", spans(node), answer_for(nuclearity),
                            fmt::join(labels_->relations, ", ")),
                {}};
  for (const Label& label : labels_->all) {
    if (label.nuclearity == nuclearity) prompt.answers.push_back(label.relation);
  }
  return prompt;
}

TreeScorer prompted_scorer(const Document& document, const Labels& labels, int span_characters,
                           const Chooser& choose) {
  const auto prompts = std::make_shared<const Prompts>(document, labels, span_characters);
  const auto ask = [choose](const Prompt& prompt) {
    return prompt.answers.size() == 1 ? std::vector{1.0F} : choose(prompt);
  };
  const auto structure = [prompts, ask, edus = std::ssize(document.edus)](std::span<const Split> states) {
    if (states[0].end == edus) return std::vector{1.0F};
    const std::vector<float> chances = ask(prompts->action(states[0]));
    return std::vector{std::log(chances[1] + 1e-30F) - std::log(chances[0] + 1e-30F)};
  };
  const auto label = [prompts, ask, &labels](std::span<const Split> nodes) {
    std::vector<float> all;
    for (const Split& node : nodes) {
      const Prompt first = prompts->nuclearity(node);
      const std::vector<float> chances = ask(first);
      const int best = nn::best_of(chances);
      const Nuclearity nuclearity =
          *std::ranges::find(prompted_nuclearities, first.answers[best], Prompts::answer_for);
      const std::vector<float> relations = ask(prompts->relation(node, nuclearity));
      auto next = relations.begin();
      for (const Label& one : labels.all)
        all.push_back(one.nuclearity == nuclearity ? chances[best] * *next++ : 0);
    }
    return all;
  };
  return {structure, label};
}

}  // namespace danwa::rst
