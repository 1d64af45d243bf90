#include "train/rst_loss.h"

#include "tasks/rst/levels.h"
#include "tasks/rst/segmentation.h"
#include "train/choices.h"

namespace danwa::train {
namespace {

constexpr float perturbed_weight = 0.5F;
constexpr float other_treebanks_score = -1e4F;

/// Each gold span, and half as many with their ends moved, so that the parser learns to recover from its own
/// errors. The right cut of any span is its boundary that belongs to the widest gold node.
nn::Tensor split_loss(const rst::Network& network, const nn::TorchBackend& backend, const rst::Units& units,
                      const std::vector<LabelledSplit>& nodes, const Target& target, Random& random) {
  const int edus = units.mean.rows;
  std::vector<int> widths(edus, edus);  // A boundary between two trees belongs to no node.
  for (const LabelledSplit& node : nodes) widths[node.split.cut] = node.split.end - node.split.start;
  std::vector<Split> candidates;
  Choices choices;
  const auto add = [&](int start, int end, float weight) {
    for (int cut = start + 1; cut < end; ++cut) candidates.push_back({start, cut, end});
    const auto inside = std::span(widths).subspan(start + 1, end - start - 1);
    choices.add(end - start - 1, static_cast<int>(std::ranges::max_element(inside) - inside.begin()),
                weight * target.weight);
  };
  const int count = static_cast<int>(nodes.size());
  for (const LabelledSplit& node : nodes) add(node.split.start, node.split.end, 1.0F / count);
  const int perturbed = edus / 2;
  for (int i = 0; i < perturbed; ++i) {
    const Split span = nodes[random.between(0, count - 1)].split;
    const int reach = std::max(2, (span.end - span.start) / 2);
    const int start = std::clamp(span.start + random.between(-reach, reach), 0, edus - 2);
    add(start, std::clamp(span.end + random.between(-reach, reach), start + 2, edus),
        perturbed_weight / perturbed);
  }
  if (target.lesson != nullptr) choices.soften(target.lesson->split_scores(candidates));
  return choices.loss(backend, network.splits(network.splits.tables(units), candidates));
}

nn::Tensor label_loss(const rst::Network& network, const nn::TorchBackend& backend, const rst::Units& units,
                      const std::vector<LabelledSplit>& nodes, const Target& target) {
  const std::vector<Label>& labels = network.settings.labels;
  std::vector<Split> splits;
  Choices choices;
  for (const LabelledSplit& node : nodes) {
    splits.push_back(node.split);
    choices.add(static_cast<int>(labels.size()),
                static_cast<int>(std::ranges::find(labels, node.label) - labels.begin()),
                target.weight / nodes.size());
  }
  if (target.lesson != nullptr) choices.soften(target.lesson->label_scores(splits));
  const int count = static_cast<int>(labels.size());
  std::vector<float> mask(count, other_treebanks_score);
  for (const int label : network.settings.labels_of(target.treebank)) mask[label] = 0;
  const nn::Tensor scores = network.labels(network.labels.tables(units), splits);
  return choices.loss(backend, backend.gather_sum(std::array<nn::Gather, 2>{
                                   {{scores, nn::indices(0, scores.rows)},
                                    {backend.constant(mask, count), std::vector<int>(scores.rows)}}}));
}

/// For each EDU, its share of the squared distance to the teacher's vectors over their squared length.
nn::Tensor vector_loss(const nn::TorchBackend& backend, const nn::Tensor& edus, const Target& target) {
  const std::vector<float>& wanted = target.lesson->vectors();
  double length = 1e-9;
  for (const float value : wanted) length += value * value;
  const nn::Tensor difference = backend.add(edus, backend.constant(wanted, edus.columns), -1);
  const std::vector<float> factors(edus.columns,
                                   static_cast<float>(target.weight * target.vector_weight / length));
  return backend.linear(backend.multiply(difference, difference), backend.constant(factors, edus.columns),
                        backend.constant(std::array{0.0F}, 1), nn::Activation::none, {});
}

}  // namespace

nn::Tensor rst_loss(const rst::Network& network, const nn::TorchBackend& backend, const Target& target,
                    Random& random) {
  const Document& gold = target.document;
  const std::span<const Token> tokens = target.tokens;
  const int total = static_cast<int>(tokens.size());
  const int limit = network.settings.sizes.window - 2;
  const rst::Reading reading = network.segmenter(
      tokens, nn::windows_over(total, random.between(2 * limit / 3, limit), network.settings.sizes.margin),
      target.treebank);

  const std::vector<bool> starts_sentence = rst::edus_that_start_sentences(gold);
  std::vector<int> bounds;
  std::vector<rst::Level> levels;
  Choices breaks;
  for (int t = 0; t < total; ++t) {
    int right = rst::no_break;
    if (tokens[t].edu_break == Break::forced) {
      const bool sentence = starts_sentence.at(bounds.size());
      right = sentence ? rst::sentence_break : rst::edu_break;
      levels.push_back(t == 0 ? rst::Level::edge : rst::level_at(tokens[t], sentence));
      bounds.push_back(t);
    }
    breaks.add(rst::break_classes, right, t == 0 ? 0 : target.weight / gold.edus.size());
  }
  bounds.push_back(total);
  levels.push_back(rst::Level::edge);
  if (target.lesson != nullptr) breaks.soften(target.lesson->break_scores(gold, tokens));
  nn::Tensor segmentation = breaks.loss(backend, reading.breaks);
  const std::vector<LabelledSplit> nodes = splits_of(gold.rst);
  if (nodes.empty()) return segmentation;

  std::vector<int> lengths;
  for (std::size_t i = 1; i < bounds.size(); ++i) lengths.push_back(bounds[i] - bounds[i - 1]);
  const rst::Pieces pieces = network.edus.pool(reading.states, bounds);
  const nn::Tensor edus =
      network.edus.combine({&pieces, 1}, nn::indices(0, static_cast<int>(bounds.size())), lengths);
  const auto units = rst::Units::of_edus(network.edus.in_context(edus, lengths, levels), levels);
  std::vector<nn::Tensor> losses = {segmentation, split_loss(network, backend, units, nodes, target, random),
                                    label_loss(network, backend, units, nodes, target)};
  if (target.lesson != nullptr && target.vector_weight > 0)
    losses.push_back(vector_loss(backend, edus, target));
  return backend.join_rows(losses);
}

}  // namespace danwa::train
