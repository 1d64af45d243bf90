#pragma once

#include "bundle/bundle.h"
#include "pipeline/syntax_network.h"

namespace danwa {

/// A bundle of syntax and coreference, loaded into a backend.
class SyntaxModel {
 public:
  /// Throws ModelError.
  SyntaxModel(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend);

  /// The document with the layers that it lacks, as danwa/syntax.h lists them, from one pass of the encoder.
  Document annotated(Document document, Threads& threads) const;

  std::span<const Treebank> treebanks() const { return treebanks_; }

 private:
  std::string name_;
  std::vector<Treebank> treebanks_;
  std::shared_ptr<const nn::Backend> backend_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  std::unique_ptr<const SyntaxNetwork> network_;
};

}  // namespace danwa
