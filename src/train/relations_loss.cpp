#include "train/relations_loss.h"

#include <utility>

#include "doc/pairs.h"
#include "doc/relations.h"

namespace danwa::train {
namespace {

using relations::Network;
using relations::Text;

/// The pairs of one step, and what should be said of them.
struct PairLesson {
  std::vector<relations::Pair> pairs;
  std::vector<std::vector<nn::Range>> cues;  ///< The connective of each pair that is not told it.
  std::vector<int> sense_rows;
  std::vector<int> types;
  Choices senses;
  std::vector<int> link_rows;
  Choices links;

  void add_losses(const Network& network, const nn::Tensor& states, const nn::TorchBackend& backend,
                  float weight, std::vector<nn::Tensor>& losses) const {
    if (pairs.empty()) return;
    const Network::PairStates read = network.read(states, pairs);
    if (!sense_rows.empty()) losses.push_back(senses.loss(backend, network.senses(read, sense_rows, types)));
    if (!link_rows.empty()) losses.push_back(links.loss(backend, network.links(read, link_rows)));
    Choices attention{read.cue_bounds, std::vector<float>(read.cue_rows.size())};
    for (std::size_t pair = 0; pair < cues.size(); ++pair) {
      for (int at = read.cue_bounds[pair]; at < read.cue_bounds[pair + 1]; ++at) {
        for (const nn::Range cue : cues[pair]) {
          if (cue.start <= read.cue_rows[at] && read.cue_rows[at] < cue.end)
            attention.targets[at] = weight / (cue.size() * cues[pair].size());
        }
      }
    }
    losses.push_back(attention.loss(backend, read.cue_scores));
  }
};

nn::Tensor encode(const RelationStep& step, std::vector<Token> tokens, std::span<const nn::Window> windows) {
  for (Token& token : tokens) {
    if (step.random.chance(step.mask)) token.id = step.tokenizer.special().mask;
  }
  return step.network.encoder.owned(tokens, windows);
}

/// With `hidden`, the connective lies in an argument, and the network has to find it there.
void add_sense_lesson(const RelationStep& step, const DiscourseRelation& relation, relations::Pair pair,
                      bool hidden, float share, PairLesson& lesson) {
  constexpr double untyped = 0.05;
  if (relation.senses.empty()) return;
  lesson.sense_rows.push_back(static_cast<int>(lesson.pairs.size()));
  lesson.types.push_back(step.random.chance(untyped) ? 0 : step.settings.number_of(relation.type));
  step.data.add_choice(relation, share * step.weight, lesson.senses);
  lesson.cues.push_back(hidden ? std::exchange(pair.connective, {}) : std::vector<nn::Range>());
  lesson.pairs.push_back(std::move(pair));
}

Choices tag_choices(const RelationStep& step, const Text& text, nn::Range words) {
  std::vector<int> tags(text.words.size(), relations::outside);
  for (const DiscourseRelation& relation : text.document->relations) {
    if (relation.type != explicit_type) continue;
    int opening = relations::begins;
    for (const nn::Range rows : text.rows_of(relation.connective, 0)) {
      const nn::Range own = text.words_in(rows);
      for (int word = own.start; word < own.end; ++word)
        tags[word] = word == own.start ? opening : relations::continues;
      opening = relations::resumes;
    }
  }
  Choices choices;
  for (int word = words.start; word < words.end; ++word)
    choices.add(relations::tag_count, tags[word], step.weight);
  return choices;
}

void add_pointer_losses(const RelationStep& step, const RelationPassage& passage,
                        const Network::Stretch& stretch, std::vector<nn::Tensor>& losses) {
  const Text& text = stretch.text;
  std::vector<std::vector<nn::Range>> connectives;
  std::array<Choices, relations::pointer_count> choices;
  for (const int i : passage.relations) {
    const DiscourseRelation& relation = text.document->relations[i];
    if (relation.type != explicit_type || relation.connective.empty()) continue;
    const auto [one, two] = text.pair_of(relation, 0).arguments;
    const std::array ends = {text.unit_of(one.front().start), text.unit_of(one.back().end - 1),
                             text.unit_of(two.front().start), text.unit_of(two.back().end - 1)};
    std::vector<nn::Range> rows = text.rows_of(relation.connective, stretch.first_token());
    const nn::Range around = stretch.around(rows[0].start);
    if (std::ranges::min(ends) < around.start || std::ranges::max(ends) >= around.end) continue;
    connectives.push_back(std::move(rows));
    for (std::size_t k = 0; k < ends.size(); ++k)
      choices[k].add(around.size(), ends[k] - around.start, step.weight / 2);
  }
  if (connectives.empty()) return;
  const nn::Tensor scores = step.network.pointers(stretch, connectives);
  for (int k = 0; k < relations::pointer_count; ++k)
    losses.push_back(choices[k].loss(step.backend, step.backend.columns(scores, k, 1)));
}

}  // namespace

std::vector<nn::Tensor> table_losses(const RelationStep& step, const RelationPassage& passage) {
  std::vector<nn::Tensor> losses;
  Document chosen = step.data.train[passage.document];
  const std::vector<DiscourseRelation> all = std::exchange(chosen.relations, {});
  for (const int i : passage.relations) {
    // A question's whole answer would take most of a step.
    constexpr std::size_t longest = 1500;
    if (!all[i].senses.empty() && all[i].arg2.back().end - all[i].arg2[0].start < longest)
      chosen.relations.push_back(all[i]);
  }
  if (chosen.relations.empty()) return losses;
  const Document table = pairs_apart(chosen, true);
  Threads one(1);
  const Text text(table, step.tokenizer, one);
  std::vector<nn::Window> windows;
  for (const auto& own :
       windows_by_paragraph(text, step.settings.sizes.window - 2, step.settings.sizes.margin))
    windows.insert(windows.end(), own.begin(), own.end());
  PairLesson lesson;
  for (const DiscourseRelation& relation : table.relations)
    add_sense_lesson(step, relation, text.pair_of(relation, 0), true, 1, lesson);
  lesson.add_losses(step.network, encode(step, text.tokens, windows), step.backend, step.weight / 2, losses);
  return losses;
}

std::vector<nn::Tensor> text_losses(const RelationStep& step, const RelationPassage& passage,
                                    const Text& text, std::span<const std::string> links) {
  std::vector<nn::Tensor> losses;
  const nn::Range tokens{text.bounds[passage.units.start], text.bounds[passage.units.end]};
  const int limit = step.settings.sizes.window - 2;
  const auto windows =
      nn::windows_over(tokens.size(), step.random.between(2 * limit / 3, limit), step.settings.sizes.margin);
  const Network::Stretch stretch{
      text, passage.units,
      encode(step, {&text.tokens[tokens.start], text.tokens.data() + tokens.end}, windows)};
  const nn::Range words = text.words_in(tokens);
  losses.push_back(tag_choices(step, text, words).loss(step.backend, step.network.tags(stretch, words)));
  add_pointer_losses(step, passage, stretch, losses);

  PairLesson lesson;
  for (const int i : passage.relations) {
    const DiscourseRelation& relation = text.document->relations[i];
    const bool marked = !relation.connective.empty();
    if (relation.type == explicit_type || !marked)
      add_sense_lesson(step, relation, text.pair_of(relation, tokens.start), false, marked ? 0.5F : 1,
                       lesson);
    if (marked)
      add_sense_lesson(step, relation,
                       text.pair_of(with_connective_inside(*text.document, relation), tokens.start), true,
                       0.5F, lesson);
  }
  for (int unit = passage.units.start + 1; unit < passage.units.end; ++unit) {
    const std::vector<nn::Range> sentences = text.neighbours_at(unit);
    if (sentences.empty()) continue;
    const auto rows = [&](nn::Range units) {
      return std::vector<nn::Range>{
          {text.bounds[units.start] - tokens.start, text.bounds[units.end] - tokens.start}};
    };
    const std::string& link = links[unit];
    lesson.link_rows.push_back(static_cast<int>(lesson.pairs.size()));
    lesson.pairs.push_back({{rows(sentences[0]), rows(sentences[1])}});
    lesson.links.add(1 + static_cast<int>(step.settings.links.size()),
                     link.empty() ? 0
                                  : 1 + static_cast<int>(std::ranges::find(step.settings.links, link) -
                                                         step.settings.links.begin()),
                     step.weight / 2);
  }
  lesson.add_losses(step.network, stretch.states, step.backend, step.weight / 2, losses);
  return losses;
}

}  // namespace danwa::train
