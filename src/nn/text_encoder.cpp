#include "nn/text_encoder.h"

#include <algorithm>

namespace danwa::nn {
namespace {

constexpr float input_shape_factor = 0.2F;

}  // namespace

Range tokens_in(std::span<const Token> tokens, Span span) {
  const auto count_before = [&](std::size_t byte) {
    return static_cast<int>(std::ranges::lower_bound(tokens, byte, {}, &Token::start) - tokens.begin());
  };
  const int first = count_before(tokens[std::max(0, count_before(span.start + 1) - 1)].start);
  return {first, std::max(first + 1, count_before(span.end))};
}

int owner_of(std::span<const Window> windows, int token) {
  return static_cast<int>(std::ranges::upper_bound(windows, token, {}, &Window::own_end) - windows.begin());
}

int TokenStates::row_of(int token, int window) const {
  const int size = windows[window].size;
  if (token < windows[window].start || token >= windows[window].start + size)
    window = owner_of(windows, token);
  return window * (size + 2) + 1 + token - windows[window].start;
}

TextEncoder::TextEncoder(const EncoderShape& shape, const SpecialTokens& special, const std::string& name,
                         Weights& weights)
    : backend_(&weights.backend()),
      special_(special),
      encoder_(shape, weights),
      shapes_(embedding(weights, name + ".input_shapes", shape_count, shape.width, 0)),
      norm_(weights, name + ".norm", shape.width) {}

TokenStates TextEncoder::operator()(std::span<const Token> tokens, std::span<const Window> windows) const {
  Sequences input;
  std::vector<int> ids;
  Gather shapes{shapes_, {}, input_shape_factor};
  const auto push = [&](int id, int shape, float factor) {
    ids.push_back(id);
    shapes.rows.push_back(shape);
    shapes.factors.push_back(factor);
  };
  for (const Window& window : windows) {
    ids.clear();
    push(special_.begin, 0, 0);
    for (const Token& token : tokens.subspan(window.start, window.size)) push(token.id, shape_of(token), 1);
    push(special_.end, 0, 0);
    input.add(ids);
  }
  return {norm_(encoder_(input, {std::move(shapes)})), windows};
}

Tensor TextEncoder::owned(std::span<const Token> tokens, std::span<const Window> windows) const {
  std::vector<int> rows;
  int first_row = 1;
  for (const Window& window : windows) {
    for (int token = window.own_start; token < window.own_end; ++token)
      rows.push_back(first_row + token - window.start);
    first_row += window.size + 2;
  }
  return backend_->gather((*this)(tokens, windows).rows, std::move(rows));
}

Tensor TextEncoder::owned(std::span<const Token> tokens, std::span<const Window> windows,
                          Threads& threads) const {
  std::vector<Tensor> parts(windows.size());
  threads.for_each(windows.size(), [&](std::size_t i) { parts[i] = owned(tokens, windows.subspan(i, 1)); });
  return backend_->join_rows(parts);
}

}  // namespace danwa::nn
