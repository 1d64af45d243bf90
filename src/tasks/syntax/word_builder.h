#pragma once

#include "tasks/syntax/splitter.h"

namespace danwa::syntax {

/// Turns boundaries, told in text order, into a document's words and, unless they are given, its sentences.
/// Whatever the boundaries are, a space or a given EDU starts a word, and a paragraph a sentence. Characters
/// outside given sentences are in no word.
class WordBuilder {
 public:
  WordBuilder(const Text& text, Document& document)
      : text_(text), document_(document), given_(!document.sentences.empty()) {}

  /// The boundaries at the next characters. After the last character, the last sentence is whole.
  void add(std::span<const Boundary> boundaries);

  /// The first word of each whole sentence, and the end of the last.
  const std::vector<int>& bounds() const { return bounds_; }

 private:
  void add(const Character& character, Boundary boundary);
  void end_sentence();

  const Text& text_;
  Document& document_;
  bool given_;
  std::vector<int> bounds_ = {0};
  std::size_t character_ = 0;
  std::size_t sentence_ = 0;  ///< The first given one that has not ended.
  std::size_t edu_ = 0;       ///< The first that has not begun.
};

/// The boundary at each character of a document with words, which WordBuilder would turn back into them.
std::vector<Boundary> boundaries_of(const Text& text, const Document& document);

}  // namespace danwa::syntax
