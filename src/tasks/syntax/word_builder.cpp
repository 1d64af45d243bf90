#include "tasks/syntax/word_builder.h"

#include "doc/prose.h"
#include "doc/words.h"

namespace danwa::syntax {
namespace {

/// The span with the markup that follows it at once and ends by `limit`.
Span with_closing_markup(const Document& document, Span span, std::size_t limit) {
  auto markup = std::ranges::lower_bound(document.markup, span.end, {},
                                         [](const Markup& each) { return each.span.start; });
  for (; markup != document.markup.end() && markup->span.start == span.end && markup->span.end <= limit &&
         markup->reads_as.empty();
       ++markup) {
    span.end = markup->span.end;
  }
  return trimmed(document, span);
}

/// The end of the code block or table in which a byte lies, or else 0.
std::size_t block_end_at(const Document& document, std::size_t byte) {
  const auto found = std::ranges::upper_bound(document.paragraphs, byte, {},
                                              [](const Paragraph& each) { return each.span.end; });
  const bool block = found != document.paragraphs.end() &&
                     (found->kind == BlockKind::code || found->kind == BlockKind::table);
  return block ? found->span.end : 0;
}

}  // namespace

void WordBuilder::add(std::span<const Boundary> boundaries) {
  for (const Boundary boundary : boundaries) add(character_++, boundary);
  if (character_ == std::ssize(text_.characters)) end_sentence(document_.text.size());
}

void WordBuilder::add(int index, Boundary boundary) {
  const Character& character = text_.characters[index];
  Span span{character.start, character.end};
  if (given_) {
    const std::vector<Span>& sentences = document_.sentences;
    for (; sentence_ < sentences.size() && sentences[sentence_].end <= span.start; ++sentence_) {
      end_sentence(span.start);
    }
    if (sentence_ == sentences.size() || span.start < sentences[sentence_].start) return;
    span.end = std::min(span.end, sentences[sentence_].end);
  } else if ((boundary == sentence_start && block_end_ == 0) || character.gap == Gap::paragraph) {
    // A token starts before the markup that opens it.
    const std::size_t start = text_.continues_subword(index)
                                  ? span.start
                                  : std::min<std::size_t>(span.start, text_.tokens[character.token].start);
    end_sentence(start);
    block_end_ = block_end_at(document_, span.start);
    sentence_start_ = std::max(start, document_.sentences.empty() ? 0 : document_.sentences.back().end);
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

void WordBuilder::end_sentence(std::size_t limit) {
  const auto words = std::span(document_.words).subspan(bounds_.back());
  if (words.empty()) return;
  for (Word& word : words) {
    std::string form = prose(document_, word.span);
    if (form != document_.slice(word.span)) word.form = std::move(form);
  }
  if (!given_) {
    document_.sentences.push_back(with_closing_markup(
        document_, {sentence_start_, std::max(block_end_, words.back().span.end)}, limit));
  }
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
