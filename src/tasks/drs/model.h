#pragma once

#include "bundle/bundle.h"
#include "tasks/drs/lexicon.h"
#include "tasks/drs/network.h"
#include "tasks/drs/sentence.h"

namespace danwa::drs {

/// A DRS parser. Any number of threads may call one at once.
class Model {
 public:
  /// Throws ModelError.
  Model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend);

  /// Gives each of the document's DRSs the clauses for its span, or none if that has no word. Throws
  /// LimitError.
  void parse(Document& document, Threads& threads) const;

 private:
  /// Gives the sentences' DRSs their clauses.
  void parse_batch(std::span<Sentence> sentences) const;
  /// `scores` are those of the lemma rules for each word.
  void restore(Document& sentence, std::span<const float> scores) const;

  std::shared_ptr<const nn::Backend> backend_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  Network network_;
  Lexicon lexicon_;
};

}  // namespace danwa::drs
