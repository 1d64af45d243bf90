#include "tasks/coref/linker.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "structure/split_decoders.h"
#include "tasks/coref/clusters.h"

namespace danwa::coref {
namespace {

constexpr int shortlist_size = 24;
constexpr int anaphors_at_once = 256;

/// The anchors that those from `first` to before `end` may be linked to, and themselves.
std::vector<int> within_reach(std::span<const Anchor> anchors, int first, int end) {
  const int nearest = std::max(0, first - antecedent_reach);
  std::set<int> far;
  for (const Anchor& anchor : anchors.subspan(first, end - first)) {
    if (anchor.is_name && anchor.namesake >= 0 && anchor.namesake < nearest) far.insert(anchor.namesake);
  }
  std::vector<int> members = nn::indices(nearest, end);
  members.insert(members.begin(), far.begin(), far.end());
  return members;
}

std::vector<Anchor> describe_candidates(const Document& document, std::span<const Candidate> candidates,
                                        std::vector<int> chosen) {
  for (int& index : chosen) index = candidates[index].anchor;
  return describe_anchors(document, chosen);
}

}  // namespace

Linker::Linker(int width, int hidden, int narrow, nn::Weights& weights)
    : backend_(&weights.backend()),
      coarse_(weights, "links.coarse", width, hidden),
      fine_(weights, "links.fine", {width, narrow, hidden, link_feature_count, 1}) {}

nn::Pairs Linker::possible_antecedents(int first, int end) {
  nn::Pairs pairs;
  for (int row = first; row < end; ++row) pairs.add_group(row, std::max(0, row - antecedent_reach), row + 1);
  return pairs;
}

nn::Pairs Linker::shortlist(const nn::Pairs& possible, std::span<const float> scores,
                            std::span<const Anchor> anchors) {
  nn::Pairs pairs;
  for (int group = 0; group < possible.groups(); ++group) {
    const auto rows = possible.in_group(possible.right, group);
    const auto values = possible.in_group(scores, group);
    const int row = rows.back();
    const Anchor& anchor = anchors[row];
    const bool with_namesake = anchor.namesake >= (anchor.is_name ? 0 : rows.front());
    if (with_namesake) pairs.add(row, anchor.namesake);
    std::vector<std::pair<float, int>> ranked;
    for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
      if (rows[i] != anchor.namesake) ranked.emplace_back(std::isfinite(values[i]) ? -values[i] : 0, rows[i]);
    }
    const auto kept = ranked.begin() + std::min<std::size_t>(ranked.size(), shortlist_size);
    std::partial_sort(ranked.begin(), kept, ranked.end());
    for (auto each = ranked.begin(); each != kept; ++each) pairs.add(row, each->second);
    pairs.add(row, row);
    pairs.end_group();
  }
  return pairs;
}

nn::Tensor Linker::fine_scores(const nn::Tensor& x, const nn::Pairs& pairs,
                               std::span<const Anchor> anchors) const {
  return fine_(x, pairs, link_features(anchors, pairs), coarse_(x, pairs));
}

std::vector<Entity> Linker::link(const Document& document, std::span<const Candidate> candidates,
                                 std::span<const std::string> types, Threads& threads) const {
  const int count = static_cast<int>(candidates.size());
  const std::vector<Anchor> all = describe_candidates(document, candidates, nn::indices(0, count));
  std::vector<std::vector<Link>> links(count);
  threads.for_each((count + anaphors_at_once - 1) / anaphors_at_once, [&](std::size_t block) {
    const int first = static_cast<int>(block) * anaphors_at_once;
    const int end = std::min(count, first + anaphors_at_once);
    const std::vector<int> members = within_reach(all, first, end);
    const std::vector<Anchor> anchors = describe_candidates(document, candidates, members);
    std::vector<float> values;
    for (const int member : members) {
      values.insert(values.end(), candidates[member].vector.begin(), candidates[member].vector.end());
    }
    const nn::Tensor x = backend_->constant(values, static_cast<int>(candidates[first].vector.size()));
    const nn::Pairs possible = possible_antecedents(x.rows - (end - first), x.rows);
    const nn::Pairs pairs = shortlist(possible, backend_->values(coarse_scores(x, possible)), anchors);
    std::vector<float> scores = backend_->values(fine_scores(x, pairs, anchors));
    for (int group = 0; group < pairs.groups(); ++group) {
      softmax(pairs.in_group(scores, group));
      for (int i = pairs.bounds[group]; i < pairs.bounds[group + 1]; ++i) {
        links[first + group].push_back({members[pairs.right[i]], scores[i]});
      }
    }
  });
  return cluster(candidates, links, types);
}

}  // namespace danwa::coref
