#pragma once

#include <algorithm>
#include <functional>

#include "bundle/bundle.h"
#include "nn/weights.h"

namespace danwa::train {

/// Carries a weight over to other labels or treebanks, of which it has a row or, as a bias, a column each.
/// One that it did not know starts from zero.
template <class Item, class Key = std::identity>
void carry_over(Bundle& start, const nn::Parameter& part, const std::vector<Item>& known,
                const std::vector<Item>& wanted, Key key = {}) {
  const std::vector<float> values = nn::find_stored(start.weights, part, start.place).floats();
  const auto width = std::ssize(values) / std::ssize(known);
  const auto count = std::ssize(wanted);
  std::vector<float> carried(count * width);
  for (int row = 0; row < count; ++row) {
    const auto source = std::ranges::find(known, std::invoke(key, wanted[row]), key);
    if (source == known.end()) continue;
    std::copy_n(values.begin() + (source - known.begin()) * width, width, carried.begin() + row * width);
  }
  const bool bias = part.use == nn::Use::row;
  start.weights[part.name] = Array::of(std::move(carried), {bias ? 1 : count, bias ? count : width});
}

/// The same for a linear layer with an output for each label.
template <class Item>
void carry_outputs_over(Bundle& start, const std::string& layer, int inputs, const std::vector<Item>& known,
                        const std::vector<Item>& wanted) {
  const int count = static_cast<int>(known.size());
  carry_over(start, {layer + ".weight", nn::Use::product, count, inputs}, known, wanted);
  carry_over(start, {layer + ".bias", nn::Use::row, 1, count}, known, wanted);
}

}  // namespace danwa::train
