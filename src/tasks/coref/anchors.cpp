#include "tasks/coref/anchors.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "base/characters.h"
#include "doc/words.h"
#include "nn/buckets.h"

namespace danwa::coref {
namespace {

constexpr int modifier_reach = 6;
constexpr std::array<std::string_view, 5> modifying = {"amod", "compound", "flat", "nmod", "nummod"};

enum WordMatch { other_word, same_lemma, same_form, named_by_modifier, word_matches };
enum ModifierMatch {
  both_bare,
  anaphor_bare,
  antecedent_bare,
  same_modifiers,
  some_shared,
  none_shared,
  modifier_matches
};
enum Kinship { unrelated, governs, depends, siblings, kinships };

// The first row of each list. A sentence's own anchors take the rows of Kinship, and others those after.
constexpr int first_sentences_row = static_cast<int>(word_matches) * modifier_matches + 1;
constexpr int first_distance_row = first_sentences_row + kinships + nn::bucket_count;

std::string lemma_of(const Document& document, const Word& word) {
  return lower_case(word.lemma.empty() ? form_of(document, word) : word.lemma);
}

bool is_modified_by(const Anchor& anchor, const std::string& lemma) {
  return std::ranges::binary_search(anchor.modifiers, lemma);
}

WordMatch word_match(const Anchor& a, const Anchor& b) {
  if (a.form == b.form) return same_form;
  if (a.lemma == b.lemma) return same_lemma;
  // "Smith" and "John Smith", whose head is "John".
  return is_modified_by(a, b.lemma) || is_modified_by(b, a.lemma) ? named_by_modifier : other_word;
}

ModifierMatch modifier_match(const Anchor& anaphor, const Anchor& antecedent) {
  if (anaphor.modifiers.empty()) return antecedent.modifiers.empty() ? both_bare : anaphor_bare;
  if (antecedent.modifiers.empty()) return antecedent_bare;
  if (anaphor.modifiers == antecedent.modifiers) return same_modifiers;
  const auto shared = [&](const std::string& lemma) { return is_modified_by(antecedent, lemma); };
  return std::ranges::any_of(anaphor.modifiers, shared) ? some_shared : none_shared;
}

Kinship kinship(const Anchor& a, const Anchor& b) {
  return b.head == a.word ? governs : a.head == b.word ? depends : a.head == b.head ? siblings : unrelated;
}

}  // namespace

const int link_feature_count = first_distance_row + nn::bucket_count;

std::vector<Anchor> describe_anchors(const Document& document, std::span<const int> words) {
  std::vector<Anchor> anchors;
  std::unordered_map<std::string, int> latest;
  for (const int index : words) {
    const Word& word = document.words[index];
    const auto after = std::ranges::upper_bound(document.sentences, word.span.start, {}, &Span::start);
    Anchor anchor{index, word.head, static_cast<int>(after - document.sentences.begin()),
                  lower_case(form_of(document, word)), lemma_of(document, word)};
    const int end = std::min(static_cast<int>(document.words.size()), index + modifier_reach + 1);
    for (int near = std::max(0, index - modifier_reach); near < end; ++near) {
      const Word& other = document.words[near];
      if (other.head == index && std::ranges::count(modifying, universal_relation(other.relation)) > 0) {
        anchor.modifiers.push_back(lemma_of(document, other));
      }
    }
    std::ranges::sort(anchor.modifiers);
    anchor.is_name = word.upos == "PROPN";
    anchor.namesake =
        std::exchange(latest.try_emplace(anchor.lemma, -1).first->second, static_cast<int>(anchors.size()));
    anchors.push_back(std::move(anchor));
  }
  return anchors;
}

std::vector<std::vector<int>> link_features(std::span<const Anchor> anchors, const nn::Pairs& pairs) {
  std::vector<std::vector<int>> features(3);
  for (std::size_t i = 0; i < pairs.left.size(); ++i) {
    const Anchor& anaphor = anchors[pairs.left[i]];
    const Anchor& antecedent = anchors[pairs.right[i]];
    const int sentences = anaphor.sentence - antecedent.sentence;
    features[0].push_back(&anaphor == &antecedent
                              ? first_sentences_row - 1
                              : static_cast<int>(word_match(anaphor, antecedent)) * modifier_matches +
                                    modifier_match(anaphor, antecedent));
    features[1].push_back(first_sentences_row + (sentences == 0
                                                     ? static_cast<int>(kinship(anaphor, antecedent))
                                                     : kinships + nn::length_bucket(sentences)));
    features[2].push_back(first_distance_row + nn::length_bucket(pairs.left[i] - pairs.right[i]));
  }
  return features;
}

}  // namespace danwa::coref
