#include "metrics/coreference.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

#include "danwa/error.h"
#include "metrics/alignment.h"
#include "metrics/assignment.h"

namespace danwa {
namespace {

constexpr std::size_t max_mention_pairs = std::size_t{1} << 22;

/// A stretch of the text without spaces. The second numbers tell apart the words that share a span.
struct Extent {
  std::pair<std::size_t, int> start, end;

  auto operator<=>(const Extent&) const = default;
};

std::vector<Span> distinct_word_spans(const Document& document) {
  std::vector<Span> spans;
  for (const Word& word : document.words) {
    if (spans.empty() || spans.back() != word.span) spans.push_back(word.span);
  }
  return spans;
}

/// One document's mentions, in text order.
struct ScoredMentions {
  struct Item {
    Extent extent, head;
    int entity = 0;
    Mention words;
  };

  ScoredMentions(const Document& document, const Boundaries& units, bool singletons) {
    const int count = static_cast<int>(document.words.size());
    for (int first = 0, end = 0, unit = 0; first < count; first = end, ++unit) {
      while (end < count && document.words[end].span == document.words[first].span) ++end;
      for (int word = first; word < end; ++word)
        words.push_back({{units[unit], word - first}, {units[unit + 1], word + 1 - end}});
    }
    for (const Entity& entity : document.entities) {
      if (entity.mentions.size() == 1 && !singletons) continue;
      for (const Mention mention : entity.mentions) {
        items.push_back({{words[mention.first].start, words[mention.last].end},
                         words[mention.head],
                         static_cast<int>(sizes.size()),
                         mention});
      }
      sizes.push_back(static_cast<double>(entity.mentions.size()));
    }
    std::ranges::stable_sort(items, {}, &Item::extent);
  }

  /// The share of a mention's words that lie within `extent`.
  double share_within(const Item& item, Extent extent) const {
    const auto first = words.begin() + item.words.first;
    const auto end = words.begin() + item.words.last + 1;
    const auto from = std::ranges::lower_bound(first, end, extent.start, {}, &Extent::start);
    const auto to = std::ranges::upper_bound(from, end, extent.end, {}, &Extent::end);
    return static_cast<double>(to - from) / static_cast<double>(end - first);
  }

  std::vector<Extent> words;
  std::vector<Item> items;
  std::vector<double> sizes;  // Of the entities.
};

/// For each gold mention, the predicted one or `no_column`. As in the CorefUD scorer, equal mentions match
/// first. The rest of those with one head are paired to cover most of the gold ones, early before late.
std::vector<int> match_mentions(const ScoredMentions& gold, const ScoredMentions& predicted, bool head_match,
                                const std::string& id) {
  const auto key = [&](const ScoredMentions::Item& item) {
    return std::pair(head_match ? item.head : Extent(), item.extent);
  };
  std::multimap<std::pair<Extent, Extent>, int> unmatched;
  for (const auto& item : predicted.items) unmatched.emplace(key(item), unmatched.size());
  std::vector<int> partners(gold.items.size(), no_column);
  for (std::size_t index = 0; index < partners.size(); ++index) {
    const auto same = unmatched.lower_bound(key(gold.items[index]));
    if (same != unmatched.end() && same->first == key(gold.items[index]))
      partners[index] = unmatched.extract(same).mapped();
  }
  if (!head_match) return partners;

  std::vector<std::vector<Offer>> offers(partners.size());
  for (std::size_t index = 0, pairs = 0; index < partners.size(); ++index) {
    const auto& item = gold.items[index];
    if (partners[index] != no_column) continue;
    const Extent least{{0, 0}, {0, 0}};
    for (auto other = unmatched.lower_bound({item.head, least});
         other != unmatched.end() && other->first.first == item.head; ++other, ++pairs) {
      offers[index].push_back({other->second, gold.share_within(item, other->first.second)});
    }
    if (pairs > max_mention_pairs) {
      throw LimitError(fmt::format("{}: more than {} pairs of mentions have one head; score by exact match",
                                   id, max_mention_pairs));
    }
  }
  const std::vector<int> chosen = best_assignment(offers, static_cast<int>(predicted.items.size()));
  for (std::size_t index = 0; index < partners.size(); ++index) {
    if (partners[index] == no_column) partners[index] = chosen[index];
  }
  return partners;
}

}  // namespace

CorefCounts& CorefCounts::operator+=(const CorefCounts& other) {
  for (const auto& [name, measure] : coref_measures) {
    for (const auto part : {&Overlap::recalled, &Overlap::gold, &Overlap::right, &Overlap::predicted})
      this->*measure.*part += other.*measure.*part;
  }
  return *this;
}

CorefCounts score_coreference(const Document& gold, const Document& predicted, CorefVariant variant) {
  const Alignment words =
      align({gold, distinct_word_spans(gold), "word"}, {predicted, distinct_word_spans(predicted), "word"});
  const ScoredMentions key(gold, words.gold.units, variant.singletons);
  const ScoredMentions response(predicted, words.predicted.units, variant.singletons);
  const std::vector<int> partners = match_mentions(key, response, variant.head_match, gold.id);

  // How many mentions each two entities share.
  std::vector<std::map<int, double>> shared(key.sizes.size());
  for (std::size_t index = 0; index < partners.size(); ++index) {
    if (partners[index] != no_column)
      ++shared[key.items[index].entity][response.items[partners[index]].entity];
  }

  const auto count = [](const auto& list) { return static_cast<double>(list.size()); };
  CorefCounts counts;
  counts.mentions = counts.b_cubed = {.gold = count(key.items), .predicted = count(response.items)};
  counts.ceaf_e = {.gold = count(key.sizes), .predicted = count(response.sizes)};
  counts.muc = {.gold = count(key.items) - count(key.sizes),
                .predicted = count(response.items) - count(response.sizes)};
  const auto similarity = [&](std::size_t one, int other) {
    return 2 * shared[one].at(other) / (key.sizes[one] + response.sizes[other]);
  };
  std::vector<std::vector<Offer>> offers(shared.size());
  for (std::size_t one = 0; one < shared.size(); ++one) {
    for (const auto& [other, both] : shared[one]) {
      counts.mentions.recalled += both;
      counts.muc.recalled += both - 1;
      counts.b_cubed.recalled += both * both / key.sizes[one];
      counts.b_cubed.right += both * both / response.sizes[other];
      offers[one].push_back({other, similarity(one, other)});
    }
  }
  const std::vector<int> chosen = best_assignment(offers, static_cast<int>(response.sizes.size()));
  for (std::size_t one = 0; one < chosen.size(); ++one) {
    if (chosen[one] != no_column) counts.ceaf_e.recalled += similarity(one, chosen[one]);
  }
  for (Overlap* symmetric : {&counts.mentions, &counts.muc, &counts.ceaf_e})
    symmetric->right = symmetric->recalled;
  return counts;
}

}  // namespace danwa
