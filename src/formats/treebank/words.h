#pragma once

#include <span>
#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa::treebank {

/// The most tokens that one document's signals may name. Ranges would otherwise let a small file fill memory.
inline constexpr std::size_t max_signal_tokens = std::size_t{1} << 24;

struct WrittenWord {
  std::string text;
  Span span;
  bool spaced = true;  ///< Whether a space follows.
};

/// Words [first, second).
using Stretch = std::pair<std::size_t, std::size_t>;

/// Adds words that start no earlier than the last stretch.
void extend(std::vector<Stretch>& stretches, Stretch next);

/// As ranges from 1: "6-8,70".
std::string numbers_of(std::span<const Stretch> stretches);

/// A document's tokens as treebanks count them: prose cut at spaces and at the ends of EDUs. A document
/// without EDUs is cut by its paragraphs instead.
class Words {
 public:
  /// A word that one of the `named` spans covers in part is cut in two.
  /// With `syntactic`, a document that has words of its own gives those instead; it throws InputError if an
  /// EDU has none.
  Words(const Document& document, std::span<const Span> named, bool syntactic);

  /// Whether these are Document::words.
  bool syntactic() const { return syntactic_; }

  const std::vector<WrittenWord>& all() const { return words_; }

  /// How many control characters became U+FFFD. With them, readers would take the file for a binary one.
  std::size_t controls() const { return controls_; }

  /// The index of an EDU's first word; for one past the last EDU, the number of words.
  std::size_t first_of(std::size_t edu) const { return firsts_[edu]; }
  std::span<const WrittenWord> of(std::size_t edu) const {
    return std::span(words_).subspan(firsts_[edu], firsts_[edu + 1] - firsts_[edu]);
  }

  /// For each signal, the indices of its words. Throws LimitError past max_signal_tokens.
  std::vector<std::vector<std::size_t>> of(const std::vector<Signal>& signals) const;

  /// The words that these spans, which are in text order, reach into.
  std::vector<Stretch> stretches(std::span<const Span> spans) const;

  /// For each word, whether it is the first of a paragraph.
  std::vector<bool> paragraph_starts() const;

  /// For each word, whether it is the first of a sentence. If the document has none, a sentence ends with a
  /// paragraph, or with an EDU whose last mark ends one. Syntactic words keep their sentences exactly.
  std::vector<bool> sentence_starts() const;

 private:
  void take_syntactic_words();
  void add(Span unit, const std::vector<std::size_t>& cuts);
  std::size_t first_from(std::size_t byte) const;
  void mark_start(std::size_t byte, std::vector<bool>& starts) const;

  const Document& document_;
  bool syntactic_;
  std::vector<WrittenWord> words_;
  std::vector<std::size_t> firsts_;
  std::size_t controls_ = 0;
};

/// The words with a space between each two or, if `as_written`, only where the text has one.
std::string joined(std::span<const WrittenWord> words, bool as_written = false);

}  // namespace danwa::treebank
