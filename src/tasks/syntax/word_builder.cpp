#include "tasks/syntax/word_builder.h"

#include "doc/prose.h"
#include "doc/words.h"

namespace danwa::syntax {

void WordBuilder::add(std::span<const Boundary> boundaries) {
  for (const Boundary boundary : boundaries) add(text_.characters[character_++], boundary);
  if (character_ == text_.characters.size()) end_sentence();
}

void WordBuilder::add(const Character& character, Boundary boundary) {
  Span span{character.start, character.end};
  if (given_) {
    const std::vector<Span>& sentences = document_.sentences;
    for (; sentence_ < sentences.size() && sentences[sentence_].end <= span.start; ++sentence_)
      end_sentence();
    if (sentence_ == sentences.size() || span.start < sentences[sentence_].start) return;
    span.end = std::min(span.end, sentences[sentence_].end);
  } else if (boundary == sentence_start || character.gap == Gap::paragraph) {
    end_sentence();
  }
  std::vector<Word>& words = document_.words;
  bool apart = character.gap != Gap::none || std::ssize(words) == bounds_.back();
  for (; edu_ < document_.edus.size() && document_.edus[edu_].start <= span.start; ++edu_) apart = true;
  if (apart || boundary != no_boundary) {
    const bool clitic = !apart && boundary == clitic_start && words.back().span.end == span.start;
    words.push_back({.span = span, .continues_token = clitic});
  } else {
    words.back().span.end = span.end;
  }
}

void WordBuilder::end_sentence() {
  const auto words = std::span(document_.words).subspan(bounds_.back());
  if (words.empty()) return;
  for (Word& word : words) {
    std::string form = prose(document_, word.span);
    if (form != document_.slice(word.span)) word.form = std::move(form);
  }
  if (!given_) document_.sentences.push_back({words.front().span.start, words.back().span.end});
  bounds_.push_back(static_cast<int>(document_.words.size()));
}

std::vector<Boundary> boundaries_of(const Text& text, const Document& document) {
  std::vector<Boundary> boundaries(text.characters.size() + 1);
  const auto at = [&](const Word& word) -> Boundary& {
    return boundaries[text.character_from(word.span.start)];
  };
  for (const Word& word : document.words) {
    if (at(word) == no_boundary) at(word) = word.continues_token ? clitic_start : word_start;
  }
  const std::vector<int> starts = sentence_starts(document);
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) at(document.words[starts[i]]) = sentence_start;
  boundaries.pop_back();
  return boundaries;
}

}  // namespace danwa::syntax
