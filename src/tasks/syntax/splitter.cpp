#include "tasks/syntax/splitter.h"

#include <array>

#include "structure/split_decoders.h"

namespace danwa::syntax {
namespace {

// A token may have any number of characters, so a window's are scored this many at a time.
constexpr int characters_at_once = 4096;
constexpr int context = 3;

/// The characters on each side of the boundary before `index`, with single spaces.
std::array<char32_t, 2 * context> surroundings(std::span<const Character> characters, int index) {
  std::array<char32_t, 2 * context> points = {};
  points.fill(' ');
  for (int at = context - 1, i = index; i > 0; --i) {
    if (characters[i].gap != Gap::none) --at;
    if (at < 0) break;
    points[at--] = characters[i - 1].point;
  }
  for (int at = context, i = index; i < std::ssize(characters); ++i) {
    if (i > index && characters[i].gap != Gap::none) ++at;
    if (at >= 2 * context) break;
    points[at++] = characters[i].point;
  }
  return points;
}

}  // namespace

Splitter::Splitter(int width, const Sizes& sizes, nn::Weights& weights)
    : backend_(&weights.backend()),
      tokens_(weights, "splitter.tokens", 2 * width, sizes.hidden),
      spelling_(weights, "splitter.spelling", sizes.hashes),
      hidden_(weights, "splitter.hidden", nn::Spelling::width, sizes.hidden),
      output_(weights, "splitter.output", sizes.hidden, boundary_classes) {}

nn::Tensor Splitter::scores(const Text& text, const nn::TokenStates& states, int first, int end) const {
  std::vector<int> own;
  std::vector<int> before;
  std::vector<int> token_rows;
  nn::Spelling::Features features;
  for (int i = first; i < end; ++i) {
    const Character& character = text.characters[i];
    const bool inside = text.continues_subword(i);
    if (i == first || !inside) {
      own.push_back(states.row_of(character.token));
      before.push_back(own.back() - 1);
    }
    token_rows.push_back(static_cast<int>(own.size()) - 1);
    auto points = surroundings(text.characters, i);
    const std::array<char32_t, 4> kinds = {inside, static_cast<char32_t>(character.gap),
                                           nn::category_of(points[context - 1]),
                                           nn::category_of(points[context])};
    for (char32_t& point : points) point = nn::folded(point);
    const std::u32string_view near(points.data(), points.size());
    spelling_.add({{kinds.data(), 2},
                   {kinds.data(), 4},
                   near.substr(context - 1, 1),
                   near.substr(context, 1),
                   near.substr(context - 1, 2),
                   near.substr(0, context),
                   near.substr(context),
                   near.substr(context - 2, 4)},
                  features);
  }
  const nn::Backend& ops = *backend_;
  const nn::Tensor pairs = ops.join_columns(
      std::array{ops.gather(states.rows, std::move(before)), ops.gather(states.rows, std::move(own))});
  const nn::Tensor tokens = tokens_(ops.dropout(pairs, nn::word_dropout));
  return output_(hidden_(spelling_(features), ops.gather(tokens, std::move(token_rows))));
}

std::vector<Boundary> Splitter::boundaries(const Text& text, const nn::TokenStates& states) const {
  std::vector<Boundary> found;
  const int end = text.character_of(states.windows.back().own_end);
  for (int first = text.character_of(states.windows.front().own_start); first < end;
       first += characters_at_once) {
    std::vector<float> all =
        backend_->values(scores(text, states, first, std::min(end, first + characters_at_once)));
    for (std::size_t at = 0; at < all.size(); at += boundary_classes) {
      const auto classes = std::span(all).subspan(at, boundary_classes);
      softmax(classes);
      found.push_back(classes[no_boundary] >= 0.5F
                          ? no_boundary
                          : static_cast<Boundary>(1 + nn::best_of(classes.subspan(1))));
    }
  }
  return found;
}

}  // namespace danwa::syntax
