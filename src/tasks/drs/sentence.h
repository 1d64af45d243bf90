#pragma once

#include <vector>

#include "danwa/document.h"

namespace danwa::drs {

/// The most words of a sentence that is parsed.
inline constexpr int most_sentence_words = 400;

/// A stretch of a document on its own, without markup.
struct Sentence {
  /// Throws LimitError.
  Sentence(const Document& source, Span span);

  int size() const { return static_cast<int>(document.words.size()); }
  /// Where some of its text is in the source.
  Span source_of(Span span) const { return {sources[span.start].start, sources[span.end - 1].end}; }

  /// With words, cut much as the PMB's are but never joined, and with one DRS over them all.
  Document document;
  std::vector<Span> sources;  ///< For each byte.
};

}  // namespace danwa::drs
