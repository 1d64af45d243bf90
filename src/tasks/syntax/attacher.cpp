#include "tasks/syntax/attacher.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "nn/buckets.h"
#include "structure/spanning_tree.h"

namespace danwa::syntax {
namespace {

constexpr int dependents_at_once = 512;
constexpr int heads_kept = 16;

/// Adds a word's best arcs, and those to the root and its neighbours, with which there is always a tree.
/// `first` is the head of the first score.
void add_likely_arcs(int word, int first, std::span<float> scores, std::vector<Arc>& arcs) {
  for (float& score : scores) score = std::isfinite(score) ? score : 0;
  float least = std::numeric_limits<float>::lowest();
  if (std::ssize(scores) > heads_kept) {
    std::vector<float> sorted(scores.begin(), scores.end());
    std::nth_element(sorted.begin(), sorted.begin() + heads_kept, sorted.end(), std::greater());
    least = sorted[heads_kept];
  }
  for (int head = first; const float score : scores) {
    if (score > least || std::abs(head - word) <= 1)
      arcs.push_back({word, head == word ? no_head : head, score});
    ++head;
  }
}

}  // namespace

Attacher::Attacher(int width, const Sizes& sizes, const Labels& labels, nn::Weights& weights)
    : backend_(&weights.backend()),
      labels_(&labels),
      arcs_(weights, "arcs", width, sizes.wide),
      relations_(weights, "relations",
                 {width, sizes.narrow, sizes.hidden, nn::offset_bucket_count,
                  static_cast<int>(labels.relations.size())}) {}

nn::Pairs Attacher::possible_heads(const nn::WordVectors& words, int first, int end) {
  nn::Pairs pairs;
  for (int row = first; row < end; ++row) {
    const auto near = words.around(row);
    pairs.add_group(row, near.first, near.end);
  }
  return pairs;
}

nn::Pairs Attacher::arcs_in(const Document& document, const nn::WordVectors& words) {
  nn::Pairs pairs;
  for (int row = 0; row < words.rows.rows; ++row) {
    const int head = document.words[words.first_word() + row].head;
    if (head != no_head) pairs.add(row, head - words.first_word());
  }
  return pairs;
}

nn::Tensor Attacher::relation_scores(const nn::WordVectors& words, const nn::Pairs& arcs) const {
  std::vector<int> offsets(arcs.left.size());
  for (std::size_t i = 0; i < offsets.size(); ++i)
    offsets[i] = nn::offset_bucket(arcs.right[i] - arcs.left[i]);
  return relations_(words.rows, arcs, {&offsets, 1});
}

void Attacher::attach(Document& document, const nn::WordVectors& words) const {
  // No arc leaves its sentence, so the tree with the fewest roots has one in each.
  const int count = words.rows.rows;
  std::vector<Arc> likely;
  for (int first = 0; first < count; first += dependents_at_once) {
    const nn::Pairs pairs = possible_heads(words, first, std::min(count, first + dependents_at_once));
    std::vector<float> scores = backend_->values(arc_scores(words, pairs));
    for (int group = 0; group < pairs.groups(); ++group) {
      add_likely_arcs(first + group, pairs.right[pairs.bounds[group]], pairs.in_group(scores, group), likely);
    }
  }
  const auto attached = std::span(document.words).subspan(words.first_word(), count);
  for (int row = 0; const int head : best_spanning_tree(count, likely)) {
    attached[row].head = head == no_head ? no_head : words.first_word() + head;
    attached[row++].relation = root_relation;
  }
  const nn::Pairs arcs = arcs_in(document, words);
  if (arcs.left.empty()) return;
  const std::vector<std::string>& relations = labels_->relations;
  const std::vector<float> scores = backend_->values(relation_scores(words, arcs));
  for (std::size_t i = 0; i < arcs.left.size(); ++i) {
    attached[arcs.left[i]].relation =
        relations[nn::best_of(std::span(scores).subspan(i * relations.size(), relations.size()))];
  }
}

}  // namespace danwa::syntax
