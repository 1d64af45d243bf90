#pragma once

#include <vector>

#include "danwa/document.h"

namespace danwa::train {

/// Whole sentences of a document, as its words from `first` to before `end`.
struct Passage {
  const Document* document = nullptr;
  int first = 0;
  int end = 0;
};

/// The fewest passages of about equal length that have `words` words at most, give or take a sentence.
std::vector<Passage> passages_of(const Document& document, int words);

/// Other ways in which people type a text.
struct Typing {
  bool no_paragraphs = false;
  bool lower_case = false;
  bool spaced_words = false;  ///< As in a tokenised treebank.
};

/// A document of the passage's words, with their paragraphs, sentences, trees and mentions.
Document typed_out(const Passage& passage, const Typing& typing);

}  // namespace danwa::train
