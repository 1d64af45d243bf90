#include "tasks/rst/scorers/tree_model.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "danwa/error.h"
#include "structure/blocks.h"
#include "structure/shift_reduce.h"
#include "tasks/rst/levels.h"

namespace danwa::rst {
namespace {

/// Turns scores into each span's distribution over its cuts, or into the probability of reducing.
void normalise(std::span<const Split> splits, std::vector<float>& scores, bool shift_reduce) {
  for (std::size_t first = 0, end = 0; first < splits.size(); first = end) {
    if (shift_reduce) {
      scores[end++] = 1 / (1 + std::exp(-scores[first]));
      continue;
    }
    while (end < splits.size() && splits[end].start == splits[first].start &&
           splits[end].end == splits[first].end)
      ++end;
    softmax(std::span(scores).subspan(first, end - first));
  }
}

SplitScorer averaged(std::span<const TreeScorer> scorers, bool shift_reduce) {
  if (scorers.size() == 1) return scorers[0].structure;
  return [scorers, shift_reduce](std::span<const Split> splits) {
    std::vector<float> sums(splits.size());
    for (const TreeScorer& scorer : scorers) {
      std::vector<float> scores = scorer.structure(splits);
      normalise(splits, scores, shift_reduce);
      std::ranges::transform(sums, scores, sums.begin(), std::plus());
    }
    // Shift-reduce looks only at the sign.
    for (float& sum : sums) sum = shift_reduce ? 2 * sum - scorers.size() : std::log(std::max(sum, 1e-30F));
    return sums;
  };
}

std::vector<LabelledSplit> bare_tree(const Document& document, std::span<const TreeModel* const> models,
                                     std::span<const TreeScorer> scorers, Decoder decoder) {
  int hierarchy = 1;
  Search search = Search::splits;
  for (const TreeModel* model : models) {
    hierarchy = std::max(hierarchy, model->traits.hierarchy);
    search = std::max(search, model->traits.search);
  }
  const std::vector<int> depths = with_hierarchy(section_depths(document), levels_of(document), hierarchy);
  const SplitScorer scorer = averaged(scorers, search == Search::shift_reduce);
  std::vector<LabelledSplit> nodes;
  if (search == Search::shift_reduce) {
    for (const Split& split : decode_shift_reduce(depths, scorer)) nodes.push_back({split, {}});
    return nodes;
  }
  const bool mbr = search == Search::splits && decoder == Decoder::mbr;
  for (const DecodedSplit& node : mbr ? decode_mbr(depths, scorer) : decode_greedy(depths, scorer)) {
    nodes.push_back({node.split, {}, node.span_probability});
  }
  return nodes;
}

/// For each node, the mean probability of each of `labels`.
std::vector<float> mean_labels(std::span<const LabelledSplit> nodes, std::span<const Label> labels,
                               std::span<const TreeModel* const> models,
                               std::span<const TreeScorer> scorers) {
  std::vector<Split> splits(nodes.size());
  std::ranges::transform(nodes, splits.begin(), &LabelledSplit::split);
  std::vector<float> means(nodes.size() * labels.size());
  for (std::size_t m = 0; m < models.size(); ++m) {
    const std::vector<Label>& own = models[m]->traits.labels.all;
    const std::vector<float> found = scorers[m].labels(splits);
    for (std::size_t i = 0; i < own.size(); ++i) {
      const std::size_t column = std::ranges::lower_bound(labels, own[i]) - labels.begin();
      for (std::size_t node = 0; node < nodes.size(); ++node)
        means[node * labels.size() + column] += found[node * own.size() + i] / models.size();
    }
  }
  return means;
}

}  // namespace

void parse_edus(Document& document, std::span<const TreeModel* const> models, Decoder decoder, int top_k,
                Threads& threads) {
  const int edus = static_cast<int>(document.edus.size());
  if (models[0]->traits.search != Search::shift_reduce && edus > max_split_edus) {
    throw LimitError(
        fmt::format("it has {} EDUs, and this parser takes {}; split it, or use a single model of those that "
                    "come with danwa",
                    edus, max_split_edus));
  }
  std::set<Label> known;
  for (const TreeModel* model : models)
    known.insert(model->traits.labels.all.begin(), model->traits.labels.all.end());
  const std::vector<Label> labels(known.begin(), known.end());
  std::vector<LabelledSplit> nodes;
  if (edus > 1) {
    std::vector<TreeScorer> scorers(models.size());
    threads.for_each(models.size(), [&](std::size_t m) { scorers[m] = models[m]->read(document, threads); });
    nodes = bare_tree(document, models, scorers, decoder);
    const std::vector<float> means = mean_labels(nodes, labels, models, scorers);
    const bool sure =
        std::ranges::all_of(models, [](const TreeModel* model) { return model->traits.has_probabilities; });
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const auto own = std::span(means).subspan(i * labels.size(), labels.size());
      const auto best = std::ranges::max_element(own);
      nodes[i].label = labels[best - own.begin()];
      if (!sure) continue;
      nodes[i].label_probability = std::min(1.0F, *best);
      if (top_k > 0) nodes[i].choices = likeliest_labels(labels, {own.begin(), own.end()}, top_k);
    }
  }
  document.rst = tree_of(std::move(nodes), edus);
  if (edus > 0) document.rst.relation_types = relation_types_of(labels);
}

}  // namespace danwa::rst
