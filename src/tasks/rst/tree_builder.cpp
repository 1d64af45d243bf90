#include "tasks/rst/tree_builder.h"

#include "structure/blocks.h"
#include "structure/split_decoders.h"

namespace danwa::rst {
namespace {

constexpr std::size_t splits_per_call = 128;  // Their hidden layer stays in the cache.
constexpr int cut_context = 16;               // Units read on each side of the candidates for a block's end.

/// A parsed block as a leaf of the next level; see Units.
struct BlockRoot {
  std::vector<float> first;
  std::vector<float> last;
  std::vector<float> mean;
};

/// One level of a text's hierarchy. Its leaves are the EDUs, or the roots of the level below.
class Tier {
 public:
  Tier(const Network& network, const Segmentation& text, std::span<const int> depths,
       const TreeOptions& options)
      : network_(&network),
        options_(options),
        text_(&text),
        edu_bounds_(nn::indices(0, static_cast<int>(depths.size()))),
        depths_(depths.begin(), depths.end()) {}

  std::span<const int> depths() const { return depths_; }
  int size() const { return static_cast<int>(depths_.size()) - 1; }

  int strongest(std::span<const int> cuts) const {
    const int start = std::max(0, cuts.front() - cut_context);
    const int end = std::min(size(), cuts.back() + cut_context);
    std::vector<Split> splits;
    for (const int cut : cuts) splits.push_back({0, cut - start, end - start});
    const std::vector<float> found =
        scores(network_->splits, network_->splits.tables(units(start, end)), splits);
    return cuts[std::ranges::max_element(found) - found.begin()];
  }

  /// Parses leaves [start, end) as if they were a whole text.
  BlockRoot parse(int start, int end, std::vector<LabelledSplit>& nodes) const {
    const Units block = units(start, end);
    if (end - start > 1) {
      const SpanScorer::Tables tables = network_->splits.tables(block);
      const SplitScorer scorer = [&](std::span<const Split> splits) {
        return scores(network_->splits, tables, splits);
      };
      const auto inside = depths().subspan(start, end - start + 1);
      label(block,
            options_.decoder == Decoder::mbr ? decode_mbr(inside, scorer) : decode_greedy(inside, scorer),
            edu_bounds_[start], nodes);
    }
    const nn::Backend& ops = network_->backend;
    std::vector<float> shares(end - start);
    for (int i = 0; i < end - start; ++i) {
      shares[i] = static_cast<float>(block.bounds[i + 1] - block.bounds[i]) / block.bounds.back();
    }
    const nn::Tensor mean =
        ops.segment_sum(ops.multiply(block.mean, ops.constant(shares, 1)), std::array{0, end - start});
    return {ops.values(ops.gather(block.first, {0})), ops.values(ops.gather(block.last, {end - start - 1})),
            ops.values(mean)};
  }

  /// Makes these blocks the leaves.
  void climb(std::span<const int> bounds, std::vector<BlockRoot> roots) {
    for (std::vector<int>* values : {&edu_bounds_, &depths_}) {
      for (std::size_t i = 0; i < bounds.size(); ++i) (*values)[i] = (*values)[bounds[i]];
      values->resize(bounds.size());
    }
    roots_ = std::move(roots);
  }

  Units units(int start, int end) const {
    const auto stack = [&](auto row_of) {
      std::vector<float> values;
      for (int i = start; i < end; ++i) values.insert(values.end(), row_of(i).begin(), row_of(i).end());
      return network_->backend.constant(values, network_->settings.sizes.edu);
    };
    std::vector<Level> levels(text_->levels.begin() + edu_bounds_[start],
                              text_->levels.begin() + edu_bounds_[end]);
    levels.front() = Level::edge;
    levels.push_back(Level::edge);
    if (roots_.empty()) {
      const nn::Tensor edus = stack([&](int i) -> auto& { return text_->vectors[i]; });
      const auto lengths = std::span(text_->lengths).subspan(start, end - start);
      return Units::of_edus(network_->edus.in_context(edus, lengths, levels), levels);
    }
    const auto part = [&](std::vector<float> BlockRoot::*field) {
      return stack([&](int i) -> auto& { return roots_[i].*field; });
    };
    std::vector<int> bounds;
    for (int i = start; i <= end; ++i) bounds.push_back(edu_bounds_[i] - edu_bounds_[start]);
    return {part(&BlockRoot::first), part(&BlockRoot::last), part(&BlockRoot::mean), std::move(bounds),
            std::move(levels)};
  }

 private:
  std::vector<float> scores(const SpanScorer& scorer, const SpanScorer::Tables& tables,
                            std::span<const Split> splits) const {
    return in_batches(
        [&](std::span<const Split> some) { return network_->backend.values(scorer(tables, some)); })(splits);
  }

  void label(const Units& block, const std::vector<DecodedSplit>& tree, int first_edu,
             std::vector<LabelledSplit>& nodes) const {
    const std::vector<Label>& labels = network_->settings.labels;
    std::vector<Split> splits(tree.size());
    std::ranges::transform(tree, splits.begin(), &DecodedSplit::split);
    std::vector<float> all = scores(network_->labels, network_->labels.tables(block), splits);
    const auto edu = [&](int boundary) { return first_edu + block.bounds[boundary]; };
    const std::vector<Label> allowed = labels_at(labels, options_.labels);
    std::vector<float> probabilities(options_.labels.size());
    for (std::size_t i = 0; i < tree.size(); ++i) {
      std::ranges::transform(options_.labels, probabilities.begin(),
                             [&](int column) { return all[i * labels.size() + column]; });
      softmax(probabilities);
      const auto best = std::ranges::max_element(probabilities);
      const float sure = network_->settings.label_calibration(*best);
      nodes.push_back({{edu(splits[i].start), edu(splits[i].cut), edu(splits[i].end)},
                       allowed[best - probabilities.begin()],
                       network_->settings.span_calibration(tree[i].span_probability),
                       sure});
      if (options_.top_k > 0)
        nodes.back().choices = likeliest_labels(allowed, probabilities, options_.top_k, sure);
    }
  }

  const Network* network_;
  TreeOptions options_;
  const Segmentation* text_;
  std::vector<int> edu_bounds_;
  std::vector<int> depths_;
  std::vector<BlockRoot> roots_;
};

}  // namespace

SplitScorer in_batches(SplitScorer scorer) {
  return [scorer = std::move(scorer)](std::span<const Split> splits) {
    std::vector<float> all;
    for (std::size_t at = 0; at < splits.size(); at += splits_per_call) {
      const std::vector<float> more =
          scorer(splits.subspan(at, std::min(splits_per_call, splits.size() - at)));
      all.insert(all.end(), more.begin(), more.end());
    }
    return all;
  };
}

Units units_of(const Network& network, const Segmentation& text) {
  const std::vector<int> depths(text.lengths.size() + 1);
  return Tier(network, text, depths, {}).units(0, static_cast<int>(text.lengths.size()));
}

std::vector<LabelledSplit> build_tree(const Network& network, const Segmentation& text,
                                      std::span<const int> depths, const TreeOptions& options,
                                      Threads& threads) {
  std::vector<LabelledSplit> nodes;
  for (Tier tier(network, text, depths, options); tier.size() > 1;) {
    const std::vector<int> bounds = block_bounds(
        tier.depths(), options.limit, [&](std::span<const int> cuts) { return tier.strongest(cuts); },
        threads);
    // The longest blocks go first, so that the threads finish together.
    std::vector<int> order = nn::indices(0, static_cast<int>(bounds.size()) - 1);
    std::ranges::sort(order, {}, [&](int block) { return bounds[block] - bounds[block + 1]; });
    std::vector<BlockRoot> roots(order.size());
    std::vector<std::vector<LabelledSplit>> found(order.size());
    threads.for_each(order.size(), [&](std::size_t i) {
      const int block = order[i];
      roots[block] = tier.parse(bounds[block], bounds[block + 1], found[block]);
    });
    for (std::vector<LabelledSplit>& more : found) std::ranges::move(more, std::back_inserter(nodes));
    tier.climb(bounds, std::move(roots));
  }
  return nodes;
}

}  // namespace danwa::rst
