#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/threads.h"
#include "danwa/document.h"
#include "tokenize/subwords.h"

namespace danwa {

/// What stands before a token.
enum class Gap : std::uint8_t { none, space, paragraph };

/// A piece's own letters: "Capital" starts with an upper-case letter; "CAPS" also has two or more
/// characters and no lower-case letter.
enum class LetterCase : std::uint8_t { lower, capital, caps };

enum class Break : std::uint8_t {
  forbidden,  ///< Inside a word, a grapheme cluster, a code block or a table, or between given EDU starts.
  allowed,
  forced  ///< At a paragraph's start or, if the document has EDUs, at exactly their starts.
};

struct Token {
  std::int32_t id = 0;
  /// Where an EDU would begin if it began with this token: a byte of Document::text, before any opening
  /// markup and invisible characters that cling to the token. It increases strictly over tokens that allow
  /// a break.
  std::uint32_t start = 0;
  Gap gap = Gap::none;
  LetterCase letter_case = LetterCase::lower;
  Break edu_break = Break::forbidden;
};

/// A document as an encoder sees it: NFC prose with single spaces and without markup. A token starts at
/// each paragraph and at each given EDU, even if that has only invisible characters; the first token's
/// break is forced. A document with EDUs but no paragraphs is one paragraph.
std::vector<Token> tokenize(const Document& document, const SubwordTokenizer& tokenizer, Threads& threads);

/// The first token of each word, then the number of tokens. Punctuation is a word of its own, as in GloVe.
std::vector<int> word_bounds(const Document& document, std::span<const Token> tokens);

/// The spans of the units that begin at these tokens, given in increasing order from 0. Each ends before
/// the spaces that precede the next, or with its paragraph.
std::vector<Span> spans_from(const Document& document, const std::vector<Token>& tokens,
                             const std::vector<int>& first_tokens);

}  // namespace danwa
