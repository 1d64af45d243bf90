#include "train/passages.h"

#include <algorithm>
#include <cstdint>
#include <functional>

#include "base/characters.h"
#include "doc/prose.h"
#include "doc/words.h"

namespace danwa::train {
namespace {

std::vector<Entity> entities_in(const Passage& passage) {
  std::vector<Entity> entities;
  for (const Entity& entity : passage.document->entities) {
    Entity part{{}, entity.type};
    for (const Mention& mention : entity.mentions) {
      if (mention.first < passage.first || mention.last >= passage.end) continue;
      part.mentions.push_back(
          {mention.first - passage.first, mention.last - passage.first, mention.head - passage.first});
    }
    if (!part.mentions.empty()) entities.push_back(std::move(part));
  }
  return entities;
}

}  // namespace

std::vector<Passage> passages_of(const Document& document, int words) {
  const std::vector<int> starts = sentence_starts(document);
  const std::int64_t total = starts.back();
  const std::int64_t count = (total + words - 1) / words;
  std::vector<Passage> passages;
  for (int part = 1, first = 0; part <= count; ++part) {
    const int end = *std::ranges::lower_bound(starts, total * part / count);
    if (end > first) passages.push_back({&document, first, end});
    first = end;
  }
  return passages;
}

Document typed_out(const Passage& passage, const Typing& typing) {
  const Document& source = *passage.document;
  Document result{.entities = entities_in(passage)};
  const auto spelt = [&](const std::string& text) { return typing.lower_case ? lower_case(text) : text; };
  for (int index = passage.first; index < passage.end; ++index) {
    Word word = source.words[index];
    const bool first = index == passage.first;
    const Span before = first ? Span{} : source.words[index - 1].span;
    const auto starts = [&](const auto& units, auto start_of) {
      const auto next = std::ranges::lower_bound(units, before.end, {}, start_of);
      return first || (next != units.end() && std::invoke(start_of, *next) <= word.span.start);
    };
    const bool sentence = starts(source.sentences, &Span::start);
    const bool paragraph =
        first || (sentence && !typing.no_paragraphs &&
                  starts(source.paragraphs, [](const Paragraph& each) { return each.span.start; }));
    if (!first && word.span == before) {
      word.span = result.words.back().span;
    } else {
      const bool apart = !first && (typing.spaced_words || before.end < word.span.start);
      if (!first) result.text += paragraph ? "\n\n" : apart ? " " : "";
      const std::size_t start = result.text.size();
      result.text += spelt(prose(source, word.span));
      word.span = {start, result.text.size()};
      word.continues_token = word.continues_token && !apart;
    }
    word.form = spelt(word.form);
    if (word.head != no_head) word.head -= passage.first;
    if (sentence) result.sentences.push_back(word.span);
    if (paragraph) result.paragraphs.push_back({word.span});
    result.sentences.back().end = result.paragraphs.back().span.end = word.span.end;
    result.words.push_back(std::move(word));
  }
  return result;
}

}  // namespace danwa::train
