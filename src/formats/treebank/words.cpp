#include "formats/treebank/words.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "doc/sentence_end.h"

namespace danwa::treebank {
namespace {

// Text without full stops, such as a transcript, would be one sentence, which rels repeats on every row.
constexpr int max_edus_in_guessed_sentence = 32;

bool is_control(unsigned char byte) { return byte < ' '; }

std::string without_controls(std::string_view text, std::size_t& count) {
  std::string shown;
  for (const char& byte : text) shown += is_control(byte) ? "\uFFFD" : std::string_view(&byte, 1);
  count += std::ranges::count_if(text, is_control);
  return shown;
}

}  // namespace

void extend(std::vector<Stretch>& stretches, Stretch next) {
  if (!stretches.empty() && next.first <= stretches.back().second) {
    stretches.back().second = std::max(stretches.back().second, next.second);
  } else {
    stretches.push_back(next);
  }
}

std::string numbers_of(std::span<const Stretch> stretches) {
  std::string list;
  for (const auto& [first, end] : stretches) {
    list += (list.empty() ? "" : ",") + std::to_string(first + 1);
    if (end > first + 1) list += '-' + std::to_string(end);
  }
  return list;
}

Words::Words(const Document& document, std::span<const Span> named, bool syntactic)
    : document_(document), syntactic_(syntactic && !document.words.empty()) {
  if (syntactic_) {
    take_syntactic_words();
    return;
  }
  std::vector<std::size_t> cuts;
  for (const Span span : named) {
    if (span.start > 0 && document.text[span.start - 1] != ' ') cuts.push_back(span.start);
    if (document.text[span.end] != ' ') cuts.push_back(span.end);
  }
  std::ranges::sort(cuts);
  words_.reserve(std::ranges::count(document.text, ' ') + document.edus.size() + cuts.size());
  std::size_t reached = 0;
  for (const Span edu : document.edus) {
    if (edu.start > reached && !words_.empty()) words_.back().spaced = true;
    firsts_.push_back(words_.size());
    add(edu, cuts);
    if (words_.size() == firsts_.back()) words_.push_back({"_", edu});  // No format has empty EDUs.
    reached = edu.end;
  }
  if (document.edus.empty()) {
    for (const Paragraph& paragraph : document.paragraphs) add(paragraph.span, cuts);
    if (document.paragraphs.empty()) add({0, document.text.size()}, cuts);
  }
  firsts_.push_back(words_.size());
}

void Words::take_syntactic_words() {
  words_.reserve(document_.words.size());
  for (const Word& word : document_.words) {
    if (!words_.empty()) {
      bool& spaced = words_.back().spaced;
      for_each_stretch(
          document_, {std::min(words_.back().span.end, word.span.start), word.span.start},
          [&](std::string_view characters, Span, bool) { spaced = spaced || !characters.empty(); });
    }
    std::string text = word.form.empty() ? prose(document_, word.span) : single_spaced(word.form);
    if (std::ranges::any_of(text, is_control)) text = without_controls(text, controls_);
    words_.push_back({text.empty() ? "_" : std::move(text), word.span, false});
  }
  for (const Paragraph& paragraph : document_.paragraphs) {
    if (const std::size_t first = first_from(paragraph.span.start); first > 0)
      words_[first - 1].spaced = true;
  }
  for (const Span edu : document_.edus) firsts_.push_back(firsts_.empty() ? 0 : first_from(edu.start));
  firsts_.push_back(words_.size());
  if (const auto same = std::ranges::adjacent_find(firsts_); same != firsts_.end()) {
    throw InputError(fmt::format("no word begins in EDU {}, so CoNLL-U cannot mark it; write JSON instead",
                                 same - firsts_.begin() + 1));
  }
}

void Words::add(Span unit, const std::vector<std::size_t>& cuts) {
  bool open = false;
  auto cut = std::ranges::lower_bound(cuts, unit.start);
  for_each_stretch(document_, unit, [&](std::string_view characters, Span source, bool literal) {
    for (std::size_t at = 0; at < characters.size();) {
      const std::size_t start = at;
      const char32_t point = next_code_point(characters, at);
      const bool space = is_space(point);
      const std::size_t begin = literal ? source.start + start : source.start;
      for (; cut != cuts.end() && *cut <= begin; ++cut) open = false;
      // Printable ASCII needs no decoding, so a run of it is taken at once.
      const std::size_t stop =
          cut == cuts.end() ? characters.size() : std::min(characters.size(), *cut - source.start);
      while (literal && point > ' ' && !space && at < stop && characters[at] > ' ' && characters[at] <= '~')
        ++at;
      const Span place{begin, literal ? source.start + at : source.end};
      if (space) {
        if (!words_.empty()) words_.back().spaced = true;
        open = false;
        continue;
      }
      if (!open) words_.push_back({"", place, false});
      if (point < ' ') ++controls_;
      words_.back().text += point < ' ' ? "\uFFFD" : characters.substr(start, at - start);
      words_.back().span.end = place.end;
      open = true;
    }
  });
}

std::vector<std::vector<std::size_t>> Words::of(const std::vector<Signal>& signals) const {
  std::vector<std::vector<std::size_t>> indices(signals.size());
  std::size_t total = 0;
  for (std::size_t signal = 0; signal < signals.size(); ++signal) {
    for (const Span token : signals[signal].tokens) {
      auto word =
          std::ranges::upper_bound(words_, token.start, {}, [](const WrittenWord& w) { return w.span.end; });
      for (; word != words_.end() && word->span.start < token.end; ++word, ++total) {
        indices[signal].push_back(word - words_.begin());
      }
      if (total > max_signal_tokens) {
        throw LimitError(
            fmt::format("the signals cover more than {} tokens; split the document", max_signal_tokens));
      }
    }
  }
  return indices;
}

std::vector<Stretch> Words::stretches(std::span<const Span> spans) const {
  std::vector<Stretch> found;
  for (const Span span : spans) {
    const std::size_t first =
        std::ranges::upper_bound(words_, span.start, {}, [](const WrittenWord& w) { return w.span.end; }) -
        words_.begin();
    if (const std::size_t end = first_from(span.end); first < end) extend(found, {first, end});
  }
  return found;
}

std::size_t Words::first_from(std::size_t byte) const {
  return std::ranges::lower_bound(words_, byte, {}, [](const WrittenWord& w) { return w.span.start; }) -
         words_.begin();
}

void Words::mark_start(std::size_t byte, std::vector<bool>& starts) const {
  if (const std::size_t word = first_from(byte); word < words_.size()) starts[word] = true;
}

std::vector<bool> Words::paragraph_starts() const {
  std::vector<bool> starts(words_.size());
  mark_start(0, starts);
  for (const Paragraph& paragraph : document_.paragraphs) mark_start(paragraph.span.start, starts);
  return starts;
}

std::vector<bool> Words::sentence_starts() const {
  std::vector<bool> starts = syntactic_ ? std::vector<bool>(words_.size()) : paragraph_starts();
  for (const Span sentence : document_.sentences) mark_start(sentence.start, starts);
  if (!document_.sentences.empty()) return starts;
  int length = 0;
  for (std::size_t edu = 1; edu < document_.edus.size(); ++edu) {
    if (++length == max_edus_in_guessed_sentence || ends_sentence(joined(of(edu - 1))))
      starts[firsts_[edu]] = true;
    if (starts[firsts_[edu]]) length = 0;
  }
  return starts;
}

std::string joined(std::span<const WrittenWord> words, bool as_written) {
  std::string text;
  for (const WrittenWord& word : words) {
    text += word.text;
    if (&word != &words.back() && (word.spaced || !as_written)) text += ' ';
  }
  return text;
}

}  // namespace danwa::treebank
