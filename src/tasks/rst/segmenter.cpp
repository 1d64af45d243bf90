#include "tasks/rst/segmenter.h"

#include <array>

#include "tasks/rst/features.h"

namespace danwa::rst {

Segmenter::Segmenter(const Settings& settings, const SpecialTokens& special, nn::Weights& weights)
    : backend_(&weights.backend()),
      encoder_(settings.encoder, special, "segmenter", weights),
      shapes_(nn::embedding(weights, "segmenter.shapes", nn::shape_count, settings.sizes.hidden)),
      hidden_(weights, "segmenter.hidden", 2 * settings.encoder.width, settings.sizes.hidden),
      output_(weights, "segmenter.output", settings.sizes.hidden, break_classes) {
  if (const auto count = static_cast<int>(settings.treebanks.size()); count > 1) {
    treebanks_ = nn::embedding(weights, "segmenter.treebanks", count, settings.encoder.width);
  }
}

Reading Segmenter::operator()(std::span<const Token> tokens, std::span<const nn::Window> windows,
                              int treebank) const {
  const nn::TokenStates read = encoder_(tokens, windows);
  std::vector<int> owned;
  std::vector<int> before;
  std::vector<int> shapes;
  for (int t = windows.front().own_start; t < windows.back().own_end; ++t) {
    owned.push_back(read.row_of(t));
    before.push_back(owned.back() - 1);
    shapes.push_back(nn::shape_of(tokens[t]));
  }

  const nn::Backend& ops = *backend_;
  const nn::Tensor all = ops.dropout(read.rows, head_dropout);
  std::vector<nn::Gather> terms = {{all, owned}};
  if (treebanks_) terms.push_back({treebanks_, std::vector<int>(owned.size(), treebank)});
  const nn::Tensor states = ops.gather_sum(terms);
  const nn::Tensor pairs = ops.join_columns(std::array{ops.gather(all, std::move(before)), states});
  const nn::Tensor hidden = hidden_(pairs, nn::Activation::gelu, ops.gather(shapes_, std::move(shapes)));
  return {states, output_(ops.dropout(hidden, head_dropout))};
}

}  // namespace danwa::rst
