#pragma once

#include <span>
#include <string>
#include <vector>

#include "danwa/document.h"
#include "nn/pairs.h"

namespace danwa::coref {

/// What the text and its trees say of an anchor. Words are in lower case.
struct Anchor {
  int word = 0;
  int head = no_head;
  int sentence = 0;
  std::string form = {};
  std::string lemma = {};
  std::vector<std::string> modifiers = {};  ///< Their lemmas, sorted.
  bool is_name = false;
  int namesake = -1;  ///< The index of the last anchor before it that has its lemma.
};

/// `words` are ascending.
std::vector<Anchor> describe_anchors(const Document& document, std::span<const int> words);

extern const int link_feature_count;

/// Lists of numbers below link_feature_count, each with one for each pair of anchors: how their words and
/// modifiers agree, how the tree joins them, and how far apart they are.
std::vector<std::vector<int>> link_features(std::span<const Anchor> anchors, const nn::Pairs& pairs);

}  // namespace danwa::coref
