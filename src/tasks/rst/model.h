#pragma once

#include <optional>

#include "bundle/bundle.h"
#include "danwa/parser.h"
#include "tasks/rst/network.h"

namespace danwa::rst {

/// A bundle loaded into a backend.
class Model {
 public:
  /// Throws ModelError.
  Model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend);

  /// Needs `paragraphs` or `edus`. Gives `edus` unless they are given, `sentences` unless both are, and with
  /// a decoder `rst`. An earlier tree is dropped.
  void annotate(Document& document, std::optional<Decoder> decoder, Threads& threads) const;

 private:
  std::string name_;
  std::shared_ptr<const nn::Backend> backend_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  Network network_;
};

}  // namespace danwa::rst
