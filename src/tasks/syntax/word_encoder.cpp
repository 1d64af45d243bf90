#include "tasks/syntax/word_encoder.h"

#include <array>

#include "base/unicode.h"
#include "doc/words.h"
#include "nn/pairs.h"
#include "tokenize/characters.h"

namespace danwa::syntax {
namespace {

std::u32string folded_letters(std::string_view form) {
  std::u32string letters;
  for (std::size_t at = 0; at < form.size();) {
    const char32_t point = next_code_point(form, at);
    if (!is_invisible(point)) letters += nn::folded(point);
  }
  return letters;
}

}  // namespace

WordEncoder::WordEncoder(int width, const Sizes& sizes, nn::Weights& weights)
    : backend_(&weights.backend()),
      spelling_(weights, "words.spelling", sizes.hashes),
      projection_(weights, "words.projection", nn::Spelling::width, width) {}

nn::WordVectors WordEncoder::operator()(const Document& document, const Text& text,
                                        const nn::TokenStates& states, std::span<const int> bounds) const {
  std::array<nn::Gather, 2> ends = {{{states.rows, {}, 0.5F}, {states.rows, {}, 0.5F}}};
  nn::Spelling::Features features;
  for (std::size_t i = 1; i < bounds.size(); ++i) {
    const auto words = std::span(document.words).subspan(bounds[i - 1], bounds[i] - bounds[i - 1]);
    const int middle = (first_token_of(text, words.front()) + last_token_of(text, words.back())) / 2;
    const int window = nn::owner_of(states.windows, middle);
    for (const Word& word : words) {
      ends[0].rows.push_back(states.row_of(first_token_of(text, word), window));
      ends[1].rows.push_back(states.row_of(last_token_of(text, word), window));
      const std::string_view form = form_of(document, word);
      const std::u32string letters = folded_letters(form);
      const auto ending = [&](std::size_t size) {
        return std::u32string_view(letters).substr(letters.size() - std::min(size, letters.size()));
      };
      const std::array<char32_t, 3> shape = {static_cast<char32_t>(letter_case_of(form)),
                                             text.continues_subword(text.character_from(word.span.start)),
                                             text.continues_subword(text.character_from(word.span.end))};
      spelling_.add({{shape.data(), 1}, {&shape[1], 2}, ending(1), ending(2), ending(3), ending(4)},
                    features);
    }
  }
  const nn::Tensor vectors =
      projection_(spelling_(features), nn::Activation::none, backend_->gather_sum(ends));
  return {backend_->dropout(vectors, nn::word_dropout), bounds};
}

}  // namespace danwa::syntax
