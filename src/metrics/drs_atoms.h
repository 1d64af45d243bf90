#pragma once

#include <string>
#include <vector>

#include "danwa/document.h"
#include "metrics/mapping.h"
#include "metrics/wordnet.h"

namespace danwa::drs {

/// The rows of a score's breakdown. Only SBN has `boxes`: a triple for each box and for each synset in it.
enum class Category { operators, roles, concepts, boxes };

/// What is counted of a DRS.
struct Atoms {
  struct Detail {
    Category category = Category::operators;
    std::string lemma = {};      ///< Of a concept, with its part of speech last: "dog.n".
    int referent = no_variable;  ///< Of a concept.
  };

  std::vector<Atom> atoms;
  std::vector<Detail> details;  ///< One for each atom.
};

/// The clauses as Counter (van Noord et al. 2018) compares them. Without `wordnet`, synonyms differ.
Atoms counted_clauses(const Drs& drs, const WordNet* wordnet);

/// The triples of SBN's graph, as the PMB's scorer gives them to Smatch.
Atoms counted_triples(const Drs& drs);

}  // namespace danwa::drs
