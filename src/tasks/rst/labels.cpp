#include "tasks/rst/labels.h"

#include <algorithm>
#include <set>

#include "metrics/calibration.h"
#include "nn/shapes.h"
#include "nn/sizes.h"
#include "structure/split_decoders.h"

namespace danwa::rst {

std::string name_of(const Label& label) {
  return fmt::format("{}:{}", danwa::name_of(label.nuclearity), label.relation);
}

Labels::Labels(std::vector<Label> given) : all(std::move(given)) {
  std::set<std::string> names;
  for (const Label& label : all) names.insert(label.relation);
  relations.assign(names.begin(), names.end());
}

Labels Labels::from(const Manifest& manifest, const std::string& place) {
  std::vector<Label> found;
  for (const std::string& label : manifest.labels) {
    for (const Nuclearity nuclearity : {Nuclearity::ns, Nuclearity::sn, Nuclearity::nn}) {
      if (label.size() > 3 && label.starts_with(danwa::name_of(nuclearity)) && label[2] == ':')
        found.push_back({nuclearity, label.substr(3)});
    }
  }
  nn::require_rule(!found.empty(), place, "there must be labels written as NS:, SN: or NN: and a relation");
  return Labels(std::move(found));
}

void Labels::add_to(Manifest& manifest) const {
  for (const Label& label : all) manifest.labels.push_back(name_of(label));
}

int Labels::relation_of(const Label& label) const {
  return static_cast<int>(std::ranges::lower_bound(relations, label.relation) - relations.begin());
}

std::vector<float> Labels::probabilities(std::span<const float> of_nuclearities,
                                         std::span<const float> of_relations) const {
  std::vector<int> columns(all.size());
  std::ranges::transform(all, columns.begin(), [&](const Label& label) { return relation_of(label); });
  const std::size_t rows = of_nuclearities.size() / nuclearity_count;
  std::vector<float> joint(rows * all.size());
  for (std::size_t row = 0; row < rows; ++row) {
    const auto own = std::span(joint).subspan(row * all.size(), all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      own[i] = of_nuclearities[row * nuclearity_count + static_cast<int>(all[i].nuclearity)] +
               of_relations[row * relations.size() + columns[i]];
    }
    softmax(own);
  }
  return joint;
}

std::vector<RelationType> relation_types_of(std::span<const Label> labels) {
  std::set<RelationType> types;
  for (const Label& label : labels) types.insert({label.relation, label.nuclearity == Nuclearity::nn});
  return {types.begin(), types.end()};
}

std::vector<Label> labels_at(std::span<const Label> labels, std::span<const int> indices) {
  std::vector<Label> chosen;
  chosen.reserve(indices.size());
  for (const int i : indices) chosen.push_back(labels[i]);
  return chosen;
}

std::vector<LabelChoice> likeliest_labels(std::span<const Label> labels, std::vector<float> probabilities,
                                          int count, std::optional<float> calibrated) {
  std::vector<int> order = nn::indices(0, static_cast<int>(labels.size()));
  std::ranges::stable_sort(order, std::greater(), [&](int i) { return probabilities[i]; });
  if (calibrated) temper(probabilities, *calibrated);  // After sorting, since it can make ties.
  order.resize(std::min<std::size_t>(order.size(), count));
  std::vector<LabelChoice> choices;
  choices.reserve(order.size());
  for (const int i : order)
    choices.push_back({danwa::name_of(labels[i].nuclearity), labels[i].relation, probabilities[i]});
  return choices;
}

}  // namespace danwa::rst
