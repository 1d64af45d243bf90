#include "structure/split_decoders.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace danwa {
namespace {

/// The legal cuts of several spans, scored in one call.
class Candidates {
 public:
  void add(std::span<const int> depths, int start, int end) {
    for (const int cut : legal_cuts(depths, start, end)) splits_.push_back({start, cut, end});
    bounds_.push_back(splits_.size());
  }

  /// Calls `visit(splits, probabilities)` for each span in turn.
  template <class Visit>
  void score(const SplitScorer& scorer, Visit visit) const {
    if (splits_.empty()) return;
    std::vector<float> scores = scorer(splits_);
    for (std::size_t i = 1; i < bounds_.size(); ++i) {
      const auto probabilities = std::span(scores).subspan(bounds_[i - 1], bounds_[i] - bounds_[i - 1]);
      softmax(probabilities);
      visit(std::span(splits_).subspan(bounds_[i - 1], probabilities.size()), probabilities);
    }
  }

 private:
  std::vector<Split> splits_;
  std::vector<std::size_t> bounds_ = {0};
};

template <class Value>
class Chart {
 public:
  explicit Chart(int units) : side_(units + 1), cells_(side_ * side_) {}
  Value& operator()(int row, int column) { return cells_[row * side_ + column]; }

 private:
  std::size_t side_;
  std::vector<Value> cells_;
};

Chart<float> span_marginals(std::span<const int> depths, const SplitScorer& scorer, float prune) {
  const int units = static_cast<int>(depths.size()) - 1;
  Chart<float> marginals(units);
  marginals(0, units) = 1;
  for (int size = units; size > 2; --size) {
    Candidates candidates;
    for (int start = 0; start + size <= units; ++start) {
      if (marginals(start, start + size) > prune) candidates.add(depths, start, start + size);
    }
    candidates.score(scorer, [&](std::span<const Split> splits, std::span<const float> probabilities) {
      for (std::size_t i = 0; i < splits.size(); ++i) {
        const auto [start, cut, end] = splits[i];
        const float share = marginals(start, end) * probabilities[i];
        marginals(start, cut) += share;
        marginals(cut, end) += share;
      }
    });
  }
  return marginals;
}

}  // namespace

void softmax(std::span<float> scores) {
  for (float& score : scores) score = std::isfinite(score) ? score : 0;
  const float largest = std::ranges::max(scores);
  float total = 0;
  for (float& score : scores) total += score = std::exp(score - largest);
  for (float& score : scores) score /= total;
}

std::vector<int> legal_cuts(std::span<const int> depths, int start, int end) {
  const int shallowest = std::ranges::min(depths.subspan(start + 1, end - start - 1));
  std::vector<int> cuts;
  for (int cut = start + 1; cut < end; ++cut) {
    if (depths[cut] == shallowest) cuts.push_back(cut);
  }
  return cuts;
}

std::vector<DecodedSplit> decode_greedy(std::span<const int> depths, const SplitScorer& scorer) {
  std::vector<DecodedSplit> tree;
  const auto open = [&](int start, int end, float probability) {
    if (end - start > 1) tree.push_back({{start, 0, end}, probability});
  };
  open(0, static_cast<int>(depths.size()) - 1, 1);
  for (std::size_t next = 0; next < tree.size();) {
    Candidates level;
    for (std::size_t i = next; i < tree.size(); ++i)
      level.add(depths, tree[i].split.start, tree[i].split.end);
    level.score(scorer, [&](std::span<const Split> splits, std::span<const float> probabilities) {
      const auto best = std::ranges::max_element(probabilities);
      const Split split = tree[next].split = splits[best - probabilities.begin()];
      const float probability = tree[next++].span_probability * *best;
      open(split.start, split.cut, probability);
      open(split.cut, split.end, probability);
    });
  }
  return tree;
}

std::vector<DecodedSplit> decode_mbr(std::span<const int> depths, const SplitScorer& scorer, float prune) {
  const int units = static_cast<int>(depths.size()) - 1;
  if (units < 2) return {};
  Chart<float> marginals = span_marginals(depths, scorer, prune);

  // CKY. A span's best total stands at (start, end) and at (end, start), so both factors are read in order.
  Chart<float> best(units);
  Chart<int> cuts(units);
  for (int start = units - 2; start >= 0; --start) {
    int shallowest = std::numeric_limits<int>::max();
    for (int end = start + 2; end <= units; ++end) {
      shallowest = std::min(shallowest, depths[end - 1]);
      float most = -1;
      for (int cut = start + 1; cut < end; ++cut) {
        const float total = best(start, cut) + best(end, cut);
        if (total > most && depths[cut] == shallowest) {
          most = total;
          cuts(start, end) = cut;
        }
      }
      best(start, end) = best(end, start) = most + marginals(start, end);
    }
  }

  std::vector<DecodedSplit> tree;
  const auto open = [&](int start, int end) {
    if (end - start > 1)
      tree.push_back({{start, cuts(start, end), end}, std::min(1.0F, marginals(start, end))});
  };
  open(0, units);
  for (std::size_t next = 0; next < tree.size(); ++next) {
    const Split split = tree[next].split;
    open(split.start, split.cut);
    open(split.cut, split.end);
  }
  return tree;
}

}  // namespace danwa
