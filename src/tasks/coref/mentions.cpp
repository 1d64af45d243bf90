#include "tasks/coref/mentions.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "doc/words.h"
#include "structure/split_decoders.h"

namespace danwa::coref {
namespace {

// A less likely anchor still makes a mention if it is linked to another.
constexpr float least_probability = 0.2F;
constexpr std::size_t anchors_at_once = 256;

/// The conjunction of the last conjunct of the mention's head, or else the head.
int conjunction_of(const std::vector<Word>& words, const Mention& mention) {
  for (int word = mention.last; word >= mention.first; --word) {
    const int conjunct = words[word].head;
    if (words[word].relation == "cc" && conjunct != no_head && words[conjunct].head == mention.head)
      return word;
  }
  return mention.head;
}

/// Of candidates with one span, keeps the likeliest.
void drop_repeats(std::vector<Candidate>& candidates) {
  std::ranges::sort(candidates, {}, [](const Candidate& each) {
    return std::tuple(each.mention.first, each.mention.last, -each.probability, each.anchor);
  });
  const auto same_span = [](const Candidate& a, const Candidate& b) {
    return a.mention.first == b.mention.first && a.mention.last == b.mention.last;
  };
  candidates.erase(std::unique(candidates.begin(), candidates.end(), same_span), candidates.end());
  std::ranges::sort(candidates, {}, &Candidate::anchor);
}

}  // namespace

std::vector<AnchoredMention> anchored_mentions(const Document& document) {
  std::vector<AnchoredMention> all;
  for (int entity = 0; entity < std::ssize(document.entities); ++entity) {
    for (const Mention& mention : document.entities[entity].mentions)
      all.push_back({mention.head, mention, entity});
  }
  std::ranges::stable_sort(
      all, {}, [](const AnchoredMention& each) { return each.mention.last - each.mention.first; });
  std::map<int, AnchoredMention> by_anchor;
  for (AnchoredMention& each : all) {
    if (by_anchor.contains(each.anchor)) each.anchor = conjunction_of(document.words, each.mention);
    by_anchor.emplace(each.anchor, each);
  }
  all.clear();
  for (const auto& [anchor, each] : by_anchor) all.push_back(each);
  return all;
}

MentionFinder::MentionFinder(int width, int hidden, int narrow, int types, nn::Weights& weights)
    : backend_(&weights.backend()),
      hidden_(weights, "mentions.hidden", width, hidden),
      kinds_(weights, "mentions.kinds", hidden, anchor_kinds),
      types_(weights, "mentions.types", hidden, types),
      first_(weights, "mentions.first", width, narrow),
      last_(weights, "mentions.last", width, narrow) {}

MentionFinder::Scores MentionFinder::scores(const nn::WordVectors& words) const {
  const nn::Tensor hidden = hidden_(words.rows);
  return {kinds_(hidden), types_(hidden)};
}

std::array<MentionFinder::Ends, 2> MentionFinder::ends(const nn::WordVectors& words,
                                                       std::span<const int> anchors) const {
  std::array<Ends, 2> both;
  for (const int anchor : anchors) {
    const auto near = words.around(anchor);
    both[0].pairs.add_group(anchor, near.first, anchor + 1);
    both[1].pairs.add_group(anchor, anchor, near.end);
  }
  both[0].scores = first_(words.rows, both[0].pairs);
  both[1].scores = last_(words.rows, both[1].pairs);
  return both;
}

std::vector<Candidate> MentionFinder::find(const Document& document, const nn::WordVectors& words) const {
  const nn::Backend& ops = *backend_;
  const Scores found = scores(words);
  std::vector<float> kinds = ops.values(found.kinds);
  std::vector<int> anchors;
  const auto kinds_at = [&](int row) { return std::span(kinds).subspan(row * anchor_kinds, anchor_kinds); };
  for (int row = 0; row < words.rows.rows; ++row) {
    softmax(kinds_at(row));
    if (1 - kinds_at(row)[no_anchor] >= least_probability) anchors.push_back(row);
  }

  std::vector<Candidate> candidates;
  for (std::size_t done = 0; done < anchors.size(); done += anchors_at_once) {
    const auto rows = std::span(anchors).subspan(done, std::min(anchors_at_once, anchors.size() - done));
    const std::array<Ends, 2> both = ends(words, rows);
    const std::array<std::vector<float>, 2> values = {ops.values(both[0].scores), ops.values(both[1].scores)};
    for (int i = 0; i < std::ssize(rows); ++i) {
      const auto best_end = [&](int side) {
        const nn::Pairs& pairs = both[side].pairs;
        return words.first_word() +
               pairs.right[pairs.bounds[i] + nn::best_of(pairs.in_group(values[side], i))];
      };
      const auto kind = kinds_at(rows[i]);
      const int anchor = words.first_word() + rows[i];
      Mention mention{best_end(0), best_end(1), anchor};
      if (kind[conjunction_anchor] > kind[head_anchor]) {
        mention.head = head_of(document.words, mention.first, mention.last);
      }
      candidates.push_back({anchor, mention, 1 - kind[no_anchor],
                            ops.values(ops.gather(found.types, {rows[i]})),
                            ops.values(ops.gather(words.rows, {rows[i]}))});
      softmax(candidates.back().types);
    }
  }
  drop_repeats(candidates);
  return candidates;
}

}  // namespace danwa::coref
