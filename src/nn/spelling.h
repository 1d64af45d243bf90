#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "nn/layers.h"

namespace danwa::nn {

/// What features see of a character: its lower case, with one digit and one apostrophe for all.
char32_t folded(char32_t point);

/// The character's Unicode category.
char32_t category_of(char32_t point);

/// Embeds short runs of characters by their hashes, since subword tokens hide how a word is spelt.
class Spelling {
 public:
  static constexpr int width = 64;

  /// For each kind of feature, a row of the table for each item.
  using Features = std::vector<Gather>;

  Spelling(Weights& weights, const std::string& name, int hashes, int columns = width)
      : backend_(&weights.backend()), table_(embedding(weights, name, hashes, columns, 0.02F)) {}

  /// Adds an item, with a run for each kind of feature.
  void add(std::initializer_list<std::u32string_view> runs, Features& features) const;

  /// A row for each item.
  Tensor operator()(const Features& features) const { return backend_->gather_sum(features); }

 private:
  const Backend* backend_;
  Tensor table_;
};

}  // namespace danwa::nn
