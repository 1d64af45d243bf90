#include "tasks/drs/sentence.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/characters.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "formats/drs/signature.h"
#include "formats/treebank/source.h"
#include "tokenize/characters.h"

namespace danwa::drs {
namespace {

using Pieces = std::vector<std::string_view>;

bool is_digit_byte(char byte) { return byte >= '0' && byte <= '9'; }

/// A word for each run of one mark.
void add_marks(std::string_view marks, Pieces& words) {
  while (!marks.empty()) {
    std::size_t size = 0;
    const char32_t first = next_code_point(marks, size);
    for (std::size_t next = size; next < marks.size() && next_code_point(marks, next) == first;) size = next;
    if (!is_invisible(first)) words.push_back(marks.substr(0, size));
    marks.remove_prefix(size);
  }
}

std::size_t clitic_size(std::string_view word) {
  static const Pieces clitics = split_words("n't 's 'm 're 've 'll 'd n’t ’s ’m ’re ’ve ’ll ’d");
  for (const std::string_view clitic : clitics) {
    const std::size_t at = word.size() - clitic.size();
    if (word.size() > clitic.size() && starts_code_point(word[at]) && case_folded(word.substr(at)) == clitic)
      return clitic.size();
  }
  return case_folded(word) == "cannot" ? 3 : 0;
}

/// `core` starts and ends with a letter or digit. It is cut at dashes and slashes, and at a hyphen beside a
/// digit.
void add_core(std::string_view core, Pieces& words) {
  std::size_t start = 0;
  for (std::size_t at = 0, next = 0; next < core.size(); at = next) {
    const char32_t point = next_code_point(core, next);
    const bool numbered =
        at > 0 && next < core.size() && (is_digit_byte(core[at - 1]) || is_digit_byte(core[next]));
    if (point != U'—' && point != U'–' && !(point == '/' && !numbered) && !(point == '-' && numbered))
      continue;
    if (at > start) words.push_back(core.substr(start, at - start));
    words.push_back(core.substr(at, next - at));
    start = next;
  }
  core.remove_prefix(start);
  const std::size_t stem = core.size() - clitic_size(core);
  words.push_back(core.substr(0, stem));
  if (stem < core.size()) words.push_back(core.substr(stem));
}

bool keeps_its_dot(std::string_view word) {
  const bool dotted = word.size() > 2 && word[word.size() - 2] == '.' && !is_digit_byte(word.back());
  return dotted || is_among(case_folded(word), "mr mrs ms dr prof st mt jr sr");
}

Pieces words_of(std::string_view text) {
  Pieces words;
  for (const std::string_view run : split_words(text)) {
    Span core = core_of(run);
    if (run.substr(core.end).starts_with('.') && keeps_its_dot(run.substr(core.start, core.size())))
      ++core.end;
    add_marks(run.substr(0, core.start), words);
    if (core.size() > 0) add_core(run.substr(core.start, core.size()), words);
    add_marks(run.substr(core.end), words);
  }
  return words;
}

}  // namespace

Sentence::Sentence(const Document& source, Span span) {
  std::string& text = document.text;
  for_each_stretch(source, span, [&](std::string_view stretch, Span from, bool literal) {
    text += stretch;
    for (std::size_t at = 0; at < stretch.size(); ++at)
      sources.push_back(literal ? Span{from.start + at, from.start + at + 1} : from);
  });
  const Pieces words = words_of(text);
  if (std::ssize(words) > most_sentence_words) {
    throw LimitError(fmt::format("the sentence {} has {} words, and a DRS is parsed for at most {}; split it",
                                 treebank::in_quotes(trim(text)), words.size(), most_sentence_words));
  }
  for (const std::string_view word : words) {
    const std::size_t start = word.data() - text.data();
    document.words.push_back({.span = {start, start + word.size()}});
  }
  document.paragraphs = {{{0, text.size()}}};
  document.drs = {{{0, text.size()}, {}}};
}

}  // namespace danwa::drs
