#pragma once

#include <cstdint>
#include <vector>

#include "tokenize/tokens.h"

namespace danwa::syntax {

/// A visible character with its accents and what joiners tie to it. A word may start at any.
struct Character {
  char32_t point = 0;
  std::uint32_t start = 0;  ///< Bytes of Document::text.
  std::uint32_t end = 0;
  int token = 0;
  Gap gap = Gap::none;
};

/// A document's prose as tokens, which the encoder reads, and as characters, of which words are made. One
/// word in a hundred starts inside a token, as in "cannot" and ").".
struct Text {
  /// Code blocks and tables are read as prose, and EDUs are ignored.
  Text(const Document& document, const SubwordTokenizer& tokenizer, Threads& threads);

  /// The token that holds a byte, or else the nearest before it.
  int token_at(std::size_t byte) const;
  /// The index of the first character that starts at this byte or later.
  int character_from(std::size_t byte) const;
  /// The same for a token.
  int character_of(int token) const;
  /// Whether the character is in one token with the one before it.
  bool continues_subword(int character) const;

  std::vector<Token> tokens;
  std::vector<Character> characters;
};

}  // namespace danwa::syntax
