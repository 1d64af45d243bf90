#include "tasks/rst/segmenter.h"

#include <array>

#include "tasks/rst/features.h"

namespace danwa::rst {
namespace {

constexpr int shape_count = 9;
constexpr float input_shape_factor = 0.2F;

/// The gap before a token crossed with its case: what an uncased encoder and single spaces would hide.
int shape_of(const Token& token) {
  return 3 * static_cast<int>(token.gap) + static_cast<int>(token.letter_case);
}

}  // namespace

Segmenter::Segmenter(const Settings& settings, const SpecialTokens& special, nn::Weights& weights)
    : backend_(&weights.backend()),
      special_(special),
      encoder_(settings.encoder, weights),
      input_shapes_(nn::embedding(weights, "segmenter.input_shapes", shape_count, settings.encoder.width, 0)),
      norm_(weights, "segmenter.norm", settings.encoder.width),
      shapes_(nn::embedding(weights, "segmenter.shapes", shape_count, settings.sizes.hidden)),
      hidden_(weights, "segmenter.hidden", 2 * settings.encoder.width, settings.sizes.hidden),
      output_(weights, "segmenter.output", settings.sizes.hidden, break_classes) {
  if (const auto count = static_cast<int>(settings.treebanks.size()); count > 1) {
    treebanks_ = nn::embedding(weights, "segmenter.treebanks", count, settings.encoder.width);
  }
}

Reading Segmenter::operator()(std::span<const Token> tokens, std::span<const nn::Window> windows,
                              int treebank) const {
  std::vector<int> ids;
  nn::Gather input_shapes{input_shapes_, {}, input_shape_factor};
  const auto push = [&](int id, int shape, float factor) {
    ids.push_back(id);
    input_shapes.rows.push_back(shape);
    input_shapes.factors.push_back(factor);
  };
  std::vector<int> owned;
  std::vector<int> before;
  std::vector<int> shapes;
  for (const nn::Window& window : windows) {
    push(special_.begin, 0, 0);
    for (int t = window.start; t < window.start + window.size; ++t) {
      if (t >= window.own_start && t < window.own_end) {
        owned.push_back(static_cast<int>(ids.size()));
        before.push_back(owned.back() - 1);
        shapes.push_back(shape_of(tokens[t]));
      }
      push(tokens[t].id, shape_of(tokens[t]), 1);
    }
    push(special_.end, 0, 0);
  }

  const nn::Backend& ops = *backend_;
  const nn::Tensor all = ops.dropout(
      norm_(encoder_(std::move(ids), windows[0].size + 2, {std::move(input_shapes)})), head_dropout);
  std::vector<nn::Gather> terms = {{all, owned}};
  if (treebanks_) terms.push_back({treebanks_, std::vector<int>(owned.size(), treebank)});
  const nn::Tensor states = ops.gather_sum(terms);
  const nn::Tensor pairs = ops.join_columns(std::array{ops.gather(all, std::move(before)), states});
  const nn::Tensor hidden = hidden_(pairs, nn::Activation::gelu, ops.gather(shapes_, std::move(shapes)));
  return {states, output_(ops.dropout(hidden, head_dropout))};
}

}  // namespace danwa::rst
