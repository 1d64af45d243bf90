#pragma once

#include <span>

#include "nn/encoder.h"
#include "nn/windows.h"
#include "tokenize/tokens.h"

namespace danwa::nn {

inline constexpr int shape_count = 9;

/// The gap before a token crossed with its case: what an uncased encoder and single spaces would hide.
inline int shape_of(const Token& token) {
  return 3 * static_cast<int>(token.gap) + static_cast<int>(token.letter_case);
}

/// The tokens that share a byte with a span, or else the nearest one. There must be some.
Range tokens_in(std::span<const Token> tokens, Span span);

/// The index of the window that owns a token.
int owner_of(std::span<const Window> windows, int token);

/// The states of consecutive windows of one size, each between those of its two special tokens.
struct TokenStates {
  Tensor rows;
  std::span<const Window> windows;

  /// The row of a token in the window that owns it.
  int row_of(int token) const { return row_of(token, owner_of(windows, token)); }
  /// Its row in this window, if the window sees it.
  int row_of(int token, int window) const;
};

/// A pretrained encoder over a text's tokens and their shapes, with a layer norm of its own.
class TextEncoder {
 public:
  /// The weights that the pretrained encoder lacks are named "NAME.*".
  TextEncoder(const EncoderShape& shape, const SpecialTokens& special, const std::string& name,
              Weights& weights);

  /// Each window is read without regard to the others.
  TokenStates operator()(std::span<const Token> tokens, std::span<const Window> windows) const;

  /// A row for each token that the windows own. They may differ in size.
  Tensor owned(std::span<const Token> tokens, std::span<const Window> windows) const;
  /// The same with the windows in parallel.
  Tensor owned(std::span<const Token> tokens, std::span<const Window> windows, Threads& threads) const;

 private:
  const Backend* backend_;
  SpecialTokens special_;
  Encoder encoder_;
  Tensor shapes_;
  LayerNorm norm_;
};

}  // namespace danwa::nn
