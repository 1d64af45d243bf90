#pragma once

#include <memory>
#include <string>

#include "danwa/document.h"
#include "danwa/parser.h"

namespace danwa {

/// A loaded model of words, dependencies and coreference. Any number of threads may call one at once, and a
/// result depends on the document alone.
class SyntaxParser {
 public:
  /// An empty `model` is the installed model "syntax", which refuses text in a language that it lacks.
  /// `decoder`, `treebank` and `top_k` do not apply. Throws ModelError if the model is missing or damaged.
  explicit SyntaxParser(const ParserOptions& options = {});

  /// Reads plain UTF-8 text and parses it. Throws InputError if it is not valid UTF-8.
  Document parse(std::string text) const;

  /// Adds what the document lacks of: sentences; words; their lemmas, UPOS, XPOS and features, column by
  /// column; their heads and relations; entities, singletons included. All that is given is kept, and a word
  /// starts at each given EDU. Throws InputError if the document breaks a rule of document.h.
  void parse(Document& document) const;

  /// The thread budget that work inside a document shares with work across documents.
  Threads& threads() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace danwa
