#pragma once

#include "tasks/syntax/splitter.h"

namespace danwa::syntax {

/// Turns boundaries, told in text order, into a document's words and, unless they are given, its sentences.
/// Whatever the boundaries are, a space or a given EDU starts a word, and a paragraph a sentence. As with
/// EDUs, a sentence takes in the markup at its ends, and a code block or a table is one. Characters outside
/// given sentences are in no word.
class WordBuilder {
 public:
  WordBuilder(const Text& text, Document& document)
      : text_(text), document_(document), given_(!document.sentences.empty()) {}

  /// The boundaries at the next characters. After the last character, the last sentence is whole.
  void add(std::span<const Boundary> boundaries);

  /// The first word of each whole sentence, and the end of the last.
  const std::vector<int>& bounds() const { return bounds_; }

 private:
  void add(int index, Boundary boundary);
  /// `limit` is where the next starts.
  void end_sentence(std::size_t limit);

  const Text& text_;
  Document& document_;
  bool given_;
  std::vector<int> bounds_ = {0};
  int character_ = 0;
  std::size_t sentence_start_ = 0;
  std::size_t block_end_ = 0;  ///< If the sentence is a code block or a table.
  std::size_t sentence_ = 0;   ///< The first given one that has not ended.
  std::size_t edu_ = 0;        ///< The first that has not begun.
};

/// The boundary at each character of a document with words, which WordBuilder would turn back into them.
std::vector<Boundary> boundaries_of(const Text& text, const Document& document);

}  // namespace danwa::syntax
