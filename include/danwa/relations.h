#pragma once

#include <memory>
#include <string>

#include "danwa/document.h"
#include "danwa/parser.h"

namespace danwa {

/// A loaded model of discourse relations in the manner of the Penn Discourse Treebank. Any number of threads
/// may call one at once, and a result depends on the document alone.
class RelationParser {
 public:
  /// An empty `model` is the installed model "relations", which refuses text in a language that it lacks.
  /// `rst_model` cuts the text into EDUs and gives the tree; it is loaded when first needed. Throws
  /// ModelError if the model is missing or damaged.
  explicit RelationParser(const ParserOptions& options = {}, const std::string& rst_model = {});

  /// Reads plain UTF-8 text and parses it. Throws InputError if it is not valid UTF-8.
  Document parse(std::string text) const;

  /// Replaces `relations` by the explicit ones and those between neighbouring sentences of a paragraph. Adds
  /// the EDUs and sentences that the document lacks. With `signals` it also adds the tree, unless there is
  /// one, and links the connectives to its relations. Throws InputError if the document breaks a rule of
  /// document.h, and UsageError if the model only classifies.
  void parse(Document& document, bool signals = true) const;

  /// Gives each of the document's relations one sense, in place of those that it has.
  void classify(Document& document) const;

  /// The thread budget that work inside a document shares with work across documents.
  Threads& threads() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace danwa
