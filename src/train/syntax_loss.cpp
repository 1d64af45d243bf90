#include "train/syntax_loss.h"

#include <algorithm>

#include "doc/words.h"
#include "tasks/syntax/word_builder.h"
#include "train/choices.h"

namespace danwa::train {
namespace {

// Against 1 for a word's head and for its relation. A wrong boundary costs several arcs.
constexpr float boundary_weight = 2;
constexpr float tag_weight = 0.3F;
constexpr float lemma_weight = 0.5F;
constexpr float anchor_weight = 1;
constexpr float type_weight = 0.5F;
constexpr float end_weight = 0.5F;
constexpr float coarse_weight = 1;
constexpr float fine_weight = 2;

/// For each word, this many that are no anchors, but look most like one, learn to have no antecedent.
constexpr double decoys_per_word = 0.08;
constexpr int no_entity = -1;

/// Adds the choice of `right` from sorted options, or one that counts for nothing if it is not among them.
template <class Options, class Option>
void add_choice(Choices& choices, const Options& options, const Option& right, float weight) {
  const auto found = std::ranges::lower_bound(options, right);
  const bool known = found != options.end() && *found == right;
  choices.add(static_cast<int>(options.size()), known ? static_cast<int>(found - options.begin()) : 0,
              known ? weight : 0);
}

void add_tag_losses(const SyntaxNetwork& network, const nn::TorchBackend& backend, const Document& gold,
                    const nn::WordVectors& words, float weight, std::vector<nn::Tensor>& losses) {
  const syntax::Labels& labels = network.settings.labels;
  const syntax::Tagger::Scores scores = network.tagger.scores(gold, words);
  for (std::size_t i = 0; i < syntax::tag_columns.size(); ++i) {
    const auto column = syntax::tag_columns[i].second;
    if (!syntax::has_column(gold, column)) continue;
    Choices tags;
    for (const Word& word : gold.words) add_choice(tags, labels.tags[i], word.*column, tag_weight * weight);
    losses.push_back(tags.loss(backend, scores.tags[i]));
  }
  Choices lemmas;
  for (int row = 0; row < scores.fitting.groups(); ++row) {
    const auto fitting = scores.fitting.in_group(scores.fitting.right, row);
    if (fitting.empty()) continue;
    const Word& word = gold.words[row];
    const auto rule = LemmaRule::between(casings_of(form_of(gold, word)), word.lemma);
    const auto found = std::ranges::lower_bound(labels.lemma_rules, rule);
    const bool known = found != labels.lemma_rules.end() && *found == rule;
    add_choice(lemmas, fitting, found - labels.lemma_rules.begin(), known ? lemma_weight * weight : 0);
  }
  if (scores.rules) losses.push_back(lemmas.loss(backend, scores.rules));
}

/// The marginal likelihood of all right antecedents (Lee et al. 2017). Its gradient is that of the
/// cross-entropy whose targets are the model's own probabilities among them.
nn::Tensor antecedent_loss(const nn::TorchBackend& backend, const nn::Pairs& pairs, const nn::Tensor& scores,
                           std::span<const int> entities, float weight) {
  constexpr float ruled_out = -1e30F;
  std::vector<float> of_right = backend.values(scores);
  Choices choices;
  for (int group = 0; group < pairs.groups(); ++group) {
    const int itself = pairs.bounds[group + 1] - 1;
    const int entity = entities[pairs.left[itself]];
    for (int i = pairs.bounds[group]; i < itself; ++i) {
      of_right[entity != no_entity && entities[pairs.right[i]] == entity ? itself : i] = ruled_out;
    }
    choices.add(itself + 1 - pairs.bounds[group], 0, weight);
  }
  choices.soften(std::move(of_right));
  return choices.loss(backend, scores);
}

/// The gold anchors and the decoys, in order.
std::vector<int> anchors_to_link(std::vector<float> kinds, std::span<const int> entity_at) {
  std::vector<int> anchors;
  std::vector<std::pair<float, int>> others;
  for (int word = 0; word < std::ssize(entity_at); ++word) {
    const auto kind = std::span(kinds).subspan(word * coref::anchor_kinds, coref::anchor_kinds);
    softmax(kind);
    if (entity_at[word] == no_entity) {
      others.emplace_back(kind[coref::no_anchor], word);
    } else {
      anchors.push_back(word);
    }
  }
  std::ranges::sort(others);
  others.resize(std::min(others.size(), static_cast<std::size_t>(1 + decoys_per_word * entity_at.size())));
  for (const auto& [probability, word] : others) anchors.push_back(word);
  std::ranges::sort(anchors);
  return anchors;
}

void add_link_losses(const coref::Linker& linker, const nn::TorchBackend& backend, const Document& gold,
                     const nn::WordVectors& words, const std::vector<int>& anchors,
                     std::span<const int> entity_at, float weight, std::vector<nn::Tensor>& losses) {
  std::vector<int> entities = anchors;
  for (int& entity : entities) entity = entity_at[entity];
  const std::vector<coref::Anchor> described = coref::describe_anchors(gold, anchors);
  const nn::Tensor x = backend.gather(words.rows, anchors);
  const nn::Pairs possible = coref::Linker::possible_antecedents(0, x.rows);
  const nn::Tensor coarse = linker.coarse_scores(x, possible);
  const nn::Pairs pairs = coref::Linker::shortlist(possible, backend.values(coarse), described);
  losses.push_back(antecedent_loss(backend, possible, coarse, entities, coarse_weight * weight));
  losses.push_back(antecedent_loss(backend, pairs, linker.fine_scores(x, pairs, described), entities,
                                   fine_weight * weight));
}

}  // namespace

std::vector<nn::Tensor> syntax_losses(const SyntaxNetwork& network, const nn::TorchBackend& backend,
                                      const Document& gold, const syntax::Text& text,
                                      const nn::TokenStates& states, const nn::WordVectors& words,
                                      float weight) {
  std::vector<nn::Tensor> losses;
  Choices boundaries;
  for (const syntax::Boundary boundary : syntax::boundaries_of(text, gold)) {
    boundaries.add(syntax::boundary_classes, boundary, boundary_weight * weight);
  }
  if (const int characters = static_cast<int>(text.characters.size()); characters > 0) {
    losses.push_back(boundaries.loss(backend, network.splitter.scores(text, states, 0, characters)));
  }
  add_tag_losses(network, backend, gold, words, weight, losses);

  const nn::Pairs possible = syntax::Attacher::possible_heads(words, 0, words.rows.rows);
  Choices heads;
  for (int row = 0; row < possible.groups(); ++row) {
    const Word& word = gold.words[row];
    add_choice(heads, possible.in_group(possible.right, row), word.head == no_head ? row : word.head,
               is_attached(word) ? weight : 0);
  }
  losses.push_back(heads.loss(backend, network.attacher.arc_scores(words, possible)));

  const nn::Pairs arcs = syntax::Attacher::arcs_in(gold, words);
  Choices relations;
  for (const int row : arcs.left) {
    add_choice(relations, network.settings.labels.relations, gold.words[row].relation, weight);
  }
  if (!arcs.left.empty())
    losses.push_back(relations.loss(backend, network.attacher.relation_scores(words, arcs)));
  return losses;
}

std::vector<nn::Tensor> coreference_losses(const SyntaxNetwork& network, const nn::TorchBackend& backend,
                                           const Document& gold, const nn::WordVectors& words, float weight) {
  const coref::MentionFinder& finder = network.coreference->mentions;
  const std::vector<coref::AnchoredMention> mentions = coref::anchored_mentions(gold);
  std::vector<int> anchors;
  std::vector<int> entity_at(gold.words.size(), no_entity);
  std::vector<int> kind_at(gold.words.size(), coref::no_anchor);
  Choices types;
  for (const auto& [anchor, mention, entity] : mentions) {
    anchors.push_back(anchor);
    entity_at[anchor] = entity;
    kind_at[anchor] = anchor == mention.head ? coref::head_anchor : coref::conjunction_anchor;
    add_choice(types, network.settings.entity_types, gold.entities[entity].type, type_weight * weight);
  }
  Choices kinds;
  for (const int kind : kind_at) kinds.add(coref::anchor_kinds, kind, anchor_weight * weight);
  const coref::MentionFinder::Scores scores = finder.scores(words);
  std::vector<nn::Tensor> losses = {kinds.loss(backend, scores.kinds)};
  if (mentions.empty()) return losses;

  losses.push_back(types.loss(backend, backend.gather(scores.types, anchors)));
  for (auto end = &Mention::first; const coref::MentionFinder::Ends& side : finder.ends(words, anchors)) {
    Choices ends;
    for (int i = 0; i < side.pairs.groups(); ++i) {
      add_choice(ends, side.pairs.in_group(side.pairs.right, i), mentions[i].mention.*end,
                 end_weight * weight);
    }
    losses.push_back(ends.loss(backend, side.scores));
    end = &Mention::last;
  }
  add_link_losses(network.coreference->linker, backend, gold, words,
                  anchors_to_link(backend.values(scores.kinds), entity_at), entity_at, weight, losses);
  return losses;
}

}  // namespace danwa::train
