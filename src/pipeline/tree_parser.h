#pragma once

#include "base/lazy.h"
#include "danwa/syntax.h"
#include "pipeline/stage.h"
#include "tasks/rst/scorers/tree_model.h"

namespace danwa {

/// A parser of given EDUs, or an ensemble. The default models give a document the EDUs and words that it
/// lacks.
class TreeParser {
 public:
  /// Whether the model is not a single joint segmenter and parser. Throws ModelError.
  static bool takes(const std::string& model);

  /// Throws ModelError or UsageError.
  explicit TreeParser(const ParserOptions& options);

  /// As Parser::parse() or, without a decoder, Parser::segment().
  void annotate(Document& document, std::optional<Decoder> decoder) const;

  Threads& threads() const { return *stage_.options.budget; }

 private:
  Stage stage_;
  std::string name_;
  std::vector<Treebank> treebanks_;
  std::vector<std::unique_ptr<rst::TreeModel>> models_;
  std::string segmenter_name_;
  mutable Lazy<Parser> segmenter_;
  mutable Lazy<SyntaxParser> syntax_;
};

}  // namespace danwa
