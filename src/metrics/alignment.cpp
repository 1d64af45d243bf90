#include "metrics/alignment.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/json_string.h"
#include "base/nfc.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "tokenize/characters.h"

namespace danwa {
namespace {

std::string without_spaces(const Units& units, Positions& positions) {
  std::string characters;
  for (const Span unit : units.spans) {
    const std::string text = in_nfc(prose(units.document, unit));
    for (const std::string_view word : split_words(text)) {
      characters += word;
      positions.words.push_back(characters.size());
    }
    positions.units.push_back(characters.size());
  }
  return characters;
}

std::string quote_place(const Units& units, const Boundaries& boundaries, std::size_t at) {
  if (units.spans.empty()) return fmt::format("has no {}s", units.name);
  if (at >= boundaries.back()) return fmt::format("ends with {} {}", units.name, units.spans.size());
  const std::size_t unit = std::ranges::upper_bound(boundaries, at) - boundaries.begin() - 1;
  const std::string text = in_nfc(prose(units.document, units.spans[unit]));
  std::size_t byte = 0;
  for (std::size_t left = at - boundaries[unit]; left > 0; ++byte) left -= text[byte] != ' ';
  constexpr std::size_t context = 30;
  std::size_t start = byte - std::min(byte, context);
  std::size_t end = std::min(text.size(), byte + context);
  while (!starts_code_point(text[start])) --start;
  while (end < text.size() && !starts_code_point(text[end])) ++end;
  return fmt::format("has {} in {} {}", json_string(text.substr(start, end - start)), units.name, unit + 1);
}

}  // namespace

Alignment align(const Units& gold, const Units& predicted) {
  Alignment alignment;
  const std::string expected = without_spaces(gold, alignment.gold);
  const std::string found = without_spaces(predicted, alignment.predicted);
  if (expected == found) return alignment;
  const std::size_t at = std::ranges::mismatch(expected, found).in1 - expected.begin();
  throw InputError(fmt::format(
      "{}: the texts differ: the gold document {}, the predicted one {}; score two analyses of the same text",
      gold.document.id, quote_place(gold, alignment.gold.units, at),
      quote_place(predicted, alignment.predicted.units, at)));
}

Alignment align(const Document& gold, const Document& predicted) {
  for (const Document* document : {&gold, &predicted}) {
    if (!document->edus.empty() || document->paragraphs.empty()) continue;
    throw InputError(document->id + ": has no EDUs; score treebank files or the output of 'danwa parse'");
  }
  return align({gold, gold.edus, "EDU"}, {predicted, predicted.edus, "EDU"});
}

Boundaries shared_boundaries(const Boundaries& one, const Boundaries& other) {
  Boundaries shared;
  std::ranges::set_intersection(one, other, std::back_inserter(shared));
  return shared;
}

}  // namespace danwa
