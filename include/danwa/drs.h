#pragma once

#include <memory>
#include <string>

#include "danwa/document.h"
#include "danwa/parser.h"

namespace danwa {

/// A loaded parser of Discourse Representation Structures. Any number of threads may call one at once, and a
/// sentence's DRS depends on that sentence alone.
class DrsParser {
 public:
  /// An empty `model` is the installed model "drs", which refuses text in a language that it lacks.
  /// `rst_model` finds the sentences; it is loaded when first needed. Throws ModelError if the model is
  /// missing or damaged.
  explicit DrsParser(const ParserOptions& options = {}, const std::string& rst_model = {});

  /// Reads plain UTF-8 text and parses it. Throws InputError if it is not valid UTF-8.
  Document parse(std::string text) const;

  /// Gives each sentence a well-formed DRS or, with `lines`, each line that has text. Adds the sentences if
  /// they are needed and missing. If the document has DRSs with text, their spans and ids stay. Throws
  /// LimitError for a sentence of over 400 words, and InputError if the document breaks a rule of document.h.
  void parse(Document& document, bool lines = false) const;

  /// The thread budget that work inside a document shares with work across documents.
  Threads& threads() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace danwa
