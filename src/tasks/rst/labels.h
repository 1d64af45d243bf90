#pragma once

#include <span>
#include <string>
#include <vector>

#include "bundle/manifest.h"
#include "doc/splits.h"

namespace danwa::rst {

inline constexpr int nuclearity_count = 3;

/// As in "NS:causal-cause".
std::string name_of(const Label& label);

/// A parser's labels, which some parsers score in two parts.
struct Labels {
  Labels() = default;
  explicit Labels(std::vector<Label> given);

  /// Those of a manifest's labels that are written as name_of() does. Throws ModelError if there is none.
  static Labels from(const Manifest& manifest, const std::string& place);
  void add_to(Manifest& manifest) const;

  int size() const { return static_cast<int>(all.size()); }
  /// The index of a relation that is among them.
  int relation_of(const Label& label) const;
  /// For each row of scores of the nuclearities and of the relations, the probability of each label.
  std::vector<float> probabilities(std::span<const float> of_nuclearities,
                                   std::span<const float> of_relations) const;

  std::vector<Label> all;
  std::vector<std::string> relations;  ///< Sorted.
};

/// The inventory that a tree with these labels declares.
std::vector<RelationType> relation_types_of(std::span<const Label> labels);

std::vector<Label> labels_at(std::span<const Label> labels, std::span<const int> indices);

/// The `count` likeliest labels, the best first, at the temperature that gives it any `calibrated`
/// probability.
std::vector<LabelChoice> likeliest_labels(std::span<const Label> labels, std::vector<float> probabilities,
                                          int count, std::optional<float> calibrated = {});

}  // namespace danwa::rst
