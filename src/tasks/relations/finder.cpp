#include "tasks/relations/finder.h"

#include <algorithm>

#include "doc/relations.h"
#include "structure/split_decoders.h"
#include "tasks/relations/arguments.h"
#include "tasks/relations/senses.h"

namespace danwa::relations {
namespace {

Span span_of_units(const Text& text, nn::Range units) {
  return {text.document->edus[units.start].start, text.document->edus[units.end - 1].end};
}

bool is_prose(const Text& text, int unit) {
  const std::vector<Paragraph>& paragraphs = text.document->paragraphs;
  if (text.paragraphs[unit] >= std::ssize(paragraphs)) return true;
  const BlockKind kind = paragraphs[text.paragraphs[unit]].kind;
  return kind != BlockKind::code && kind != BlockKind::table;
}

/// Explicit relations that have only their connectives so far.
std::vector<DiscourseRelation> connectives_in(const Network& network, const nn::Backend& backend,
                                              const Network::Stretch& stretch, nn::Range units) {
  const Text& text = stretch.text;
  const nn::Range words = text.words_in({text.bounds[units.start], text.bounds[units.end]});
  std::vector<float> scores = backend.values(network.tags(stretch, words));
  std::vector<DiscourseRelation> found;
  int last_word = -2;
  int last_sentence = -1;
  for (int word = words.start; word < words.end; ++word) {
    const auto chances =
        std::span(scores).subspan(tag_count * static_cast<std::size_t>(word - words.start), tag_count);
    softmax(chances);
    if (chances[outside] >= 0.5F) continue;
    const int tag = 1 + nn::best_of(chances.subspan(1));
    const int unit = text.unit_of(text.words[word]);
    const Span span = text.span_of_word(word);
    if (span.size() == 0 || !is_prose(text, unit)) continue;
    const bool goes_on = tag != begins && text.sentences[unit] == last_sentence;
    if (goes_on && word == last_word + 1) {
      found.back().connective.back().end = span.end;
    } else if (goes_on && tag == resumes) {
      found.back().connective.push_back(span);
    } else {
      found.push_back({explicit_type, {}, {}, {span}, {}, {}, 1 - chances[outside]});
    }
    last_word = word;
    last_sentence = text.sentences[unit];
  }
  return found;
}

/// Drops those for which there is no room.
void add_arguments(const Network& network, const nn::Backend& backend, const Network::Stretch& stretch,
                   std::vector<DiscourseRelation>& relations) {
  if (relations.empty()) return;
  const Text& text = stretch.text;
  std::vector<std::vector<nn::Range>> connectives;
  connectives.reserve(relations.size());
  for (const DiscourseRelation& relation : relations)
    connectives.push_back(text.rows_of(relation.connective, stretch.first_token()));
  const std::vector<float> all = backend.values(network.pointers(stretch, connectives));
  std::span<const float> scores = all;
  for (std::size_t i = 0; i < relations.size(); ++i) {
    const nn::Range around = stretch.around(connectives[i][0].start);
    const auto best = best_arguments(scores.first(pointer_count * static_cast<std::size_t>(around.size())));
    scores = scores.subspan(pointer_count * static_cast<std::size_t>(around.size()));
    for (int side = 0; best && side < 2; ++side) {
      const auto span_of = [&](nn::Range units) {
        return span_of_units(text, {around.start + units.start, around.start + units.end});
      };
      const nn::Range own = (*best)[side];
      const nn::Range other = (*best)[1 - side];
      std::vector<Span> holes = relations[i].connective;
      if (own.start < other.start) holes.push_back(span_of(other));
      relations[i].*relation_parts[side] =
          without(*text.document, std::array{span_of(own)}, united(std::move(holes)));
    }
  }
  std::erase_if(relations, [](const DiscourseRelation& relation) {
    return relation.arg1.empty() || relation.arg2.empty();
  });
}

}  // namespace

void give_senses(const Network& network, const nn::Backend& backend, const Network::PairStates& pairs,
                 std::span<DiscourseRelation* const> relations) {
  std::vector<int> types;
  for (const DiscourseRelation* relation : relations)
    types.push_back(network.settings.number_of(relation->type));
  const std::vector<std::string>& senses = network.settings.senses;
  const std::vector<float> scores =
      backend.values(network.senses(pairs, nn::indices(0, pairs.sums.rows), std::move(types)));
  for (std::size_t i = 0; i < relations.size(); ++i)
    give_sense(*relations[i], senses, std::span(scores).subspan(i * senses.size(), senses.size()));
}

std::vector<DiscourseRelation> relations_in(const Network& network, const nn::Backend& backend,
                                            const Text& text, nn::Range units, Threads& threads) {
  // Of a sentence that reaches further, only the part that is seen is read.
  const nn::Range seen{std::max(0, units.start - argument_reach),
                       std::min(text.units(), units.end + argument_reach)};
  const int first = text.bounds[seen.start];
  const auto tokens = std::span(text.tokens).subspan(first, text.bounds[seen.end] - first);
  const Network::Sizes& sizes = network.settings.sizes;
  const auto windows = nn::windows_over(static_cast<int>(tokens.size()), sizes.window - 2, sizes.margin);
  const Network::Stretch stretch{text, seen, network.encoder.owned(tokens, windows, threads)};

  std::vector<DiscourseRelation> relations = connectives_in(network, backend, stretch, units);
  add_arguments(network, backend, stretch, relations);
  const int explicit_count = static_cast<int>(relations.size());
  std::vector<Pair> pairs;
  pairs.reserve(relations.size());
  for (const DiscourseRelation& relation : relations) pairs.push_back(text.pair_of(relation, first));
  for (int unit = units.start; unit < units.end; ++unit) {
    const std::vector<nn::Range> sentences = text.neighbours_at(unit);
    if (sentences.empty()) continue;
    relations.push_back({{}, {span_of_units(text, sentences[0])}, {span_of_units(text, sentences[1])}});
    pairs.push_back(
        {{{{{text.bounds[std::max(seen.start, sentences[0].start)] - first, text.bounds[unit] - first}},
           {{text.bounds[unit] - first, text.bounds[std::min(seen.end, sentences[1].end)] - first}}}}});
  }
  if (pairs.empty()) return {};

  const Network::PairStates read = network.read(stretch.states, pairs);
  std::vector<float> links = backend.values(network.links(read, nn::indices(0, read.sums.rows)));
  const std::size_t kinds = 1 + network.settings.links.size();
  std::vector<DiscourseRelation*> all;
  for (DiscourseRelation& relation : relations) {
    const auto chances = std::span(links).subspan(kinds * all.size(), kinds);
    all.push_back(&relation);
    if (std::ssize(all) <= explicit_count) continue;
    softmax(chances);
    const int best = nn::best_of(chances);
    if (best > 0) relation.type = network.settings.links[best - 1];
    relation.probability = chances[best];
  }
  give_senses(network, backend, read, all);
  std::erase_if(relations, [](const DiscourseRelation& relation) { return relation.type.empty(); });
  std::ranges::stable_sort(relations, {}, [](const DiscourseRelation& relation) {
    return (relation.connective.empty() ? relation.arg2 : relation.connective)[0].start;
  });
  return relations;
}

}  // namespace danwa::relations
