#include "metrics/alignment.h"

#include <fmt/core.h>
#include <unicode/bytestream.h>

#include <algorithm>

#include "base/json_string.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "tokenize/characters.h"

namespace danwa {
namespace {

std::string composed_prose(const Document& document, Span span) {
  std::string composed;
  icu::StringByteSink sink(&composed);
  UErrorCode status = U_ZERO_ERROR;
  nfc_normalizer().normalizeUTF8(0, prose(document, span), sink, nullptr, status);
  if (U_FAILURE(status)) throw Error(fmt::format("cannot normalise text: {}", u_errorName(status)));
  return composed;
}

std::string without_spaces(const Document& document, Positions& positions) {
  if (document.edus.empty() && !document.paragraphs.empty()) {
    throw InputError(document.id + ": has no EDUs; score treebank files or the output of 'danwa parse'");
  }
  std::string characters;
  for (const Span edu : document.edus) {
    const std::string text = composed_prose(document, edu);
    for (const std::string_view word : split_words(text)) {
      characters += word;
      positions.words.push_back(characters.size());
    }
    positions.edus.push_back(characters.size());
  }
  return characters;
}

std::string quote_place(const Document& document, const Boundaries& boundaries, std::size_t at) {
  if (document.edus.empty()) return "has no EDUs";
  if (at >= boundaries.back()) return fmt::format("ends with EDU {}", document.edus.size());
  const std::size_t edu = std::ranges::upper_bound(boundaries, at) - boundaries.begin() - 1;
  const std::string text = composed_prose(document, document.edus[edu]);
  std::size_t byte = 0;
  for (std::size_t left = at - boundaries[edu]; left > 0; ++byte) left -= text[byte] != ' ';
  constexpr std::size_t context = 30;
  std::size_t start = byte - std::min(byte, context);
  std::size_t end = std::min(text.size(), byte + context);
  while (!starts_code_point(text[start])) --start;
  while (end < text.size() && !starts_code_point(text[end])) ++end;
  return fmt::format("has {} in EDU {}", json_string(text.substr(start, end - start)), edu + 1);
}

}  // namespace

Alignment align(const Document& gold, const Document& predicted) {
  Alignment alignment;
  const std::string expected = without_spaces(gold, alignment.gold);
  const std::string found = without_spaces(predicted, alignment.predicted);
  if (expected == found) return alignment;
  const std::size_t at = std::ranges::mismatch(expected, found).in1 - expected.begin();
  throw InputError(fmt::format(
      "{}: the texts differ: the gold document {}, the predicted one {}; score two analyses of the same text",
      gold.id, quote_place(gold, alignment.gold.edus, at),
      quote_place(predicted, alignment.predicted.edus, at)));
}

Boundaries shared_boundaries(const Boundaries& one, const Boundaries& other) {
  Boundaries shared;
  std::ranges::set_intersection(one, other, std::back_inserter(shared));
  return shared;
}

}  // namespace danwa
