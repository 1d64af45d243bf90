#pragma once

#include <array>
#include <string>
#include <vector>

#include "danwa/document.h"
#include "structure/lemma_rules.h"

namespace danwa::syntax {

/// The columns of a word that are each one choice from a list, under their names in manifests.
inline constexpr std::array<std::pair<const char*, std::string Word::*>, 3> tag_columns = {
    {{"upos", &Word::upos}, {"xpos", &Word::xpos}, {"features", &Word::features}}};

inline constexpr const char* root_relation = "root";

/// What a model chooses among. Each list is sorted, and none is empty.
struct Labels {
  std::array<std::vector<std::string>, tag_columns.size()> tags;
  std::vector<LemmaRule> lemma_rules;
  std::vector<std::string> relations;  ///< Of words that have a head.
};

/// Whether any word has something in this column.
inline bool has_column(const Document& document, std::string Word::*column) {
  for (const Word& word : document.words) {
    if (!(word.*column).empty()) return true;
  }
  return false;
}

}  // namespace danwa::syntax
