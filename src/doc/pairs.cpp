#include "doc/pairs.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "doc/relations.h"

namespace danwa {
namespace {

std::vector<Span> context_of(const Document& document, const DiscourseRelation& relation) {
  std::vector<Span> context;
  for (const auto part : relation_parts) {
    const std::vector<Span>& spans = relation.*part;
    if (document.sentences.empty() && !spans.empty())
      context.push_back({spans.front().start, spans.back().end});
    for (const Span span : spans) {
      const auto first = std::ranges::upper_bound(document.sentences, span.start, {}, &Span::end);
      const auto end = std::ranges::lower_bound(document.sentences, span.end, {}, &Span::start);
      context.push_back(span);
      if (first < end) context.push_back({first->start, end[-1].end});
    }
  }
  return united(std::move(context));
}

}  // namespace

bool is_table_of_pairs(const Document& document) {
  return document.edus.empty() &&
         std::ranges::equal(document.paragraphs, document.sentences, {}, &Paragraph::span);
}

void PairBuilder::add(const std::string& context, DiscourseRelation relation) {
  std::string& text = document_.text;
  const auto [known, added] = starts_.try_emplace(context, text.empty() ? 0 : text.size() + 2);
  const std::size_t start = known->second;
  if (added) {
    (text += text.empty() ? "" : "\n\n") += context;
    document_.paragraphs.push_back({{start, text.size()}});
    document_.sentences.push_back({start, text.size()});
  }
  if (text.size() > max_input_bytes) {
    throw LimitError(fmt::format("the relations, each with its text, pass {} MiB; split the document",
                                 max_input_bytes >> 20));
  }
  for (const auto part : relation_parts) {
    for (Span& span : relation.*part) span = {start + span.start, start + span.end};
  }
  document_.relations.push_back(std::move(relation));
}

Document PairBuilder::finish(std::string id) && {
  document_.id = std::move(id);
  return std::move(document_);
}

Document pairs_apart(const Document& document, bool tabled) {
  PairBuilder pairs;
  for (DiscourseRelation relation : document.relations) {
    if (tabled) relation = with_connective_inside(document, std::move(relation));
    if (tabled && relation.arg2 < relation.arg1) std::swap(relation.arg1, relation.arg2);
    // The text is copied piece by piece, between the places where a span starts or ends.
    const std::vector<Span> stretches = context_of(document, relation);
    std::vector<std::size_t> cuts;
    for (const auto part : relation_parts) {
      for (const Span span : relation.*part) cuts.insert(cuts.end(), {span.start, span.end});
    }
    for (const Span stretch : stretches) {
      cuts.insert(cuts.end(), {stretch.start, stretch.end});
      auto word = std::ranges::lower_bound(document.words, stretch, {}, &Word::span);
      for (; tabled && word != document.words.end() && word->span.start < stretch.end; ++word)
        cuts.push_back(word->span.start);
    }
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    std::string context;
    std::vector<Span> copies;
    bool gap = false;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      const Span piece{cuts[i - 1], cuts[i]};
      const bool wanted =
          std::ranges::upper_bound(stretches, piece.start, {}, &Span::end)->start <= piece.start;
      const Span kept = wanted ? trimmed(document, piece) : Span{};
      std::string words = wanted ? prose(document, piece) : "";
      gap = gap || !wanted || kept.start != piece.start || (tabled && !document.words.empty());
      // An argument of nothing but markup still needs a place.
      if (words.empty() && kept.size() > 0 && !document.markup.empty()) words = "_";
      if (!words.empty() && !context.empty() && gap) context += ' ';
      copies.push_back({context.size(), context.size() + words.size()});
      context += words;
      gap = words.empty() || kept.end != piece.end;
    }
    const auto piece_at = [&](std::size_t byte) {
      return std::ranges::lower_bound(cuts, byte) - cuts.begin();
    };
    for (const auto part : relation_parts) {
      for (Span& span : relation.*part)
        span = {copies[piece_at(span.start)].start, copies[piece_at(span.end) - 1].end};
      relation.*part = united(std::move(relation.*part));
    }
    if (relation.arg1.empty() || relation.arg2.empty())
      throw InputError("a relation has an argument of nothing but spaces; correct its offsets");
    pairs.add(context, std::move(relation));
  }
  return std::move(pairs).finish(document.id);
}

}  // namespace danwa
