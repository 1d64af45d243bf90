#include "doc/words.h"

#include <algorithm>
#include <utility>

namespace danwa {

std::vector<int> sentence_starts(const Document& document) {
  std::vector<int> starts;
  auto next = document.sentences.begin();
  for (int word = 0; word < std::ssize(document.words); ++word) {
    const auto before = next;
    while (next != document.sentences.end() && next->start <= document.words[word].span.start) ++next;
    if (word == 0 || next != before) starts.push_back(word);
  }
  starts.push_back(static_cast<int>(document.words.size()));
  return starts;
}

std::vector<int> token_starts(const Document& document) {
  std::vector<int> starts;
  for (int word = 0; word < std::ssize(document.words); ++word) {
    if (!document.words[word].continues_token) starts.push_back(word);
  }
  starts.push_back(static_cast<int>(document.words.size()));
  return starts;
}

int head_of(const std::vector<Word>& words, int first, int last) {
  // Deeper words count as equals, so that the time is linear in the range.
  constexpr int deepest = 64;
  int best = first;
  std::pair best_rank(true, deepest + 1);
  for (int word = first; word <= last; ++word) {
    if (words[word].head >= first && words[word].head <= last) continue;
    int depth = 0;
    for (int above = words[word].head; above != no_head && depth < deepest; above = words[above].head)
      ++depth;
    const std::pair rank(words[word].upos == "PUNCT", depth);
    if (rank >= best_rank) continue;
    best_rank = rank;
    best = word;
  }
  return best;
}

std::optional<int> word_in_cycle(const std::vector<Word>& words, int first, int end) {
  std::vector<int> reached_from(end - first, no_head);
  for (int start = first; start < end; ++start) {
    int word = start;
    for (; word != no_head && reached_from[word - first] == no_head; word = words[word].head) {
      reached_from[word - first] = start;
    }
    if (word != no_head && reached_from[word - first] == start) return word;
  }
  return std::nullopt;
}

void sort_entities(std::vector<Entity>& entities) {
  std::erase_if(entities, [](const Entity& entity) { return entity.mentions.empty(); });
  const auto same_range = [](Mention a, Mention b) { return a.first == b.first && a.last == b.last; };
  for (Entity& entity : entities) {
    std::vector<Mention>& mentions = entity.mentions;
    std::ranges::sort(mentions);
    mentions.erase(std::unique(mentions.begin(), mentions.end(), same_range), mentions.end());
  }
  std::ranges::stable_sort(entities, {}, [](const Entity& entity) { return entity.mentions.front(); });
}

}  // namespace danwa
