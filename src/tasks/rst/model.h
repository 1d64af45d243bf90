#pragma once

#include <optional>

#include "bundle/bundle.h"
#include "danwa/parser.h"
#include "tasks/rst/segmentation.h"

namespace danwa::rst {

struct Request {
  std::optional<Decoder> decoder = Decoder::mbr;  ///< None gives no tree.
  int treebank = 0;                               ///< An index into Settings::treebanks.
  int top_k = 0;
  Detail detail = Detail::edus;  ///< The least that the result has.
};

/// A bundle loaded into a backend.
class Model {
 public:
  /// Throws ModelError.
  Model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend);

  /// Needs `paragraphs` or `edus`. Gives `edus` unless they are given, `sentences` unless they are given with
  /// EDUs or words, and `rst`. An earlier tree is dropped. No new EDU starts inside a given word.
  Segmentation annotate(Document& document, const Request& request, Threads& threads) const;

  const Network& network() const { return network_; }

 private:
  /// What a treebank allows.
  struct Inventory {
    std::vector<int> labels;
    std::vector<RelationType> relations;
  };

  std::string name_;
  std::shared_ptr<const nn::Backend> backend_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  Network network_;
  std::vector<Inventory> inventories_;
};

}  // namespace danwa::rst
