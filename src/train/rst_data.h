#pragma once

#include <string>
#include <vector>

#include "bundle/manifest.h"
#include "doc/splits.h"
#include "train/recipe.h"

namespace danwa::train {

/// A treebank, or text for a teacher to label.
struct Source {
  Treebank treebank;
  std::string folder;
  std::string relations = {};
  double share = 1;  ///< How much of it an epoch has.
  bool silver = false;
  std::vector<Document> train = {};  ///< Trees are binary.
  std::vector<Document> dev = {};
};

/// The documents [first, end) of a source, which make one step.
struct Example {
  int source = 0;
  int first = 0;
  int end = 0;
};

/// What the RST parser is trained on: the recipe's [data], each [[treebank]], and the text of [teacher].
class RstData {
 public:
  explicit RstData(Recipe& recipe);

  /// Returns a line about the data. Throws InputError or FileError.
  std::string read();

  /// The treebanks come first.
  const std::vector<Source>& sources() const { return sources_; }
  const Example& example(int index) const { return examples_[index]; }
  /// Each source's share of its examples. Later epochs go on where earlier ones stopped.
  std::vector<int> epoch(int number) const;
  std::string fingerprint() const;
  /// Those of the training trees, sorted.
  std::vector<Label> labels() const;
  /// For a parser that takes one treebank and no teacher. Throws InputError if there is more.
  const Source& only_source() const;

 private:
  int read_treebank(Source& source) const;
  void read_text(Source& source) const;
  void add_examples(int source);

  std::string place_;
  std::vector<std::string> left_out_;
  int least_edus_;
  std::vector<Source> sources_;
  std::vector<Example> examples_;
  std::vector<std::vector<int>> turns_;  // Each source's examples, in the order that epochs take them.
};

}  // namespace danwa::train
