#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// The word's `form` or, without one, the text of its span.
inline std::string_view form_of(const Document& document, const Word& word) {
  return word.form.empty() ? document.slice(word.span) : std::string_view(word.form);
}

inline bool is_root(const Word& word) { return word.head == no_head && !word.relation.empty(); }

/// False for a word that has not been parsed.
inline bool is_attached(const Word& word) { return word.head != no_head || is_root(word); }

/// A relation without its subtype: "nmod" of "nmod:poss".
inline std::string_view universal_relation(std::string_view relation) {
  return relation.substr(0, relation.find(':'));
}

/// The index of the first word of each sentence that has words, then the number of words.
std::vector<int> sentence_starts(const Document& document);

/// The index of the first word of each token, then the number of words.
std::vector<int> token_starts(const Document& document);

/// The head of words `first` to `last`: of those that hang outside them, the one nearest the root.
/// Punctuation comes last, and of equals the leftmost first.
int head_of(const std::vector<Word>& words, int first, int last);

/// A word that is its own ancestor, among those from `first` to before `end`, whose heads lie there too.
std::optional<int> word_in_cycle(const std::vector<Word>& words, int first, int end);

/// Puts mentions in text order, each range once, and entities in that of their first mentions. Entities
/// without mentions go.
void sort_entities(std::vector<Entity>& entities);

}  // namespace danwa
