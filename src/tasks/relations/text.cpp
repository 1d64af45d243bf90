#include "tasks/relations/text.h"

#include <algorithm>

#include "doc/prose.h"
#include "tokenize/characters.h"

namespace danwa::relations {

Text::Text(const Document& given, const SubwordTokenizer& tokenizer, Threads& threads)
    : document(&given), tokens(tokenize(given, tokenizer, threads)), words(word_bounds(given, tokens)) {
  for (int t = 0; !given.edus.empty() && t < std::ssize(tokens); ++t) {
    if (tokens[t].edu_break == Break::forced) bounds.push_back(t);
  }
  bounds.push_back(static_cast<int>(tokens.size()));
  for (const Span edu : given.edus) {
    const auto paragraph = std::ranges::upper_bound(given.paragraphs, edu.start, {},
                                                    [](const Paragraph& one) { return one.span.end; });
    paragraphs.push_back(static_cast<int>(paragraph - given.paragraphs.begin()));
    sentences.push_back(static_cast<int>(
        std::ranges::upper_bound(given.sentences, edu.start, {}, &Span::end) - given.sentences.begin()));
  }
}

int Text::unit_of(int token) const {
  return static_cast<int>(std::ranges::upper_bound(bounds, token) - bounds.begin()) - 1;
}

std::vector<nn::Range> Text::rows_of(std::span<const Span> spans, int first) const {
  std::vector<nn::Range> rows;
  for (const Span span : spans) {
    const nn::Range own = nn::tokens_in(tokens, span);
    rows.push_back({own.start - first, own.end - first});
  }
  return rows;
}

Pair Text::pair_of(const DiscourseRelation& relation, int first) const {
  return {{rows_of(relation.arg1, first), rows_of(relation.arg2, first)},
          rows_of(relation.connective, first)};
}

std::vector<nn::Range> Text::neighbours_at(int unit) const {
  if (unit == 0 || sentences[unit - 1] == sentences[unit] || paragraphs[unit - 1] != paragraphs[unit])
    return {};
  const auto units_of = [&](int sentence) {
    const auto [first, end] = std::equal_range(sentences.begin(), sentences.end(), sentence);
    return nn::Range{static_cast<int>(first - sentences.begin()), static_cast<int>(end - sentences.begin())};
  };
  return {units_of(sentences[unit - 1]), units_of(sentences[unit])};
}

nn::Range Text::words_in(nn::Range range) const {
  const auto from = [&](int token) {
    return static_cast<int>(std::ranges::lower_bound(words, token) - words.begin());
  };
  return {from(range.start), from(range.end)};
}

Span Text::span_of_word(int word) const {
  const int next = words[word + 1];
  const Span whole{tokens[words[word]].start,
                   next < std::ssize(tokens) ? tokens[next].start : document->text.size()};
  Span letters;
  for_each_stretch(*document, whole, [&](std::string_view text, Span source, bool literal) {
    const Span core = core_of(text);
    if (!literal || core.size() == 0) return;
    letters = {letters.end == 0 ? source.start + core.start : letters.start, source.start + core.end};
  });
  return letters;
}

std::vector<std::vector<nn::Window>> windows_by_paragraph(const Text& text, int limit, int margin) {
  std::vector<std::vector<nn::Window>> all;
  for (int first = 0, end = 1; first < std::ssize(text.tokens); first = end++) {
    while (end < std::ssize(text.tokens) && text.tokens[end].edu_break != Break::forced) ++end;
    for (nn::Window& window : all.emplace_back(nn::windows_over(end - first, limit, margin))) {
      window = {first + window.start, window.size, first + window.own_start, first + window.own_end};
    }
  }
  return all;
}

}  // namespace danwa::relations
