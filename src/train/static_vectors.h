#pragma once

#include "bundle/bundle.h"
#include "train/recipe.h"

namespace danwa::train {

/// The static word vectors of a recipe's [vectors].
class VectorSource {
 public:
  VectorSource() = default;
  VectorSource(Recipe& recipe, int most_words)
      : file_(recipe.text("vectors.file")), most_words_(recipe.whole("vectors.words", most_words, 1)) {}

  bool empty() const { return file_.empty(); }

  /// Stores them under `name` after a row of zeros, filled up to a width that the kernels like, and returns
  /// that.
  int add_to(Bundle& start, const std::string& name, std::vector<std::string>& words) const;

 private:
  std::string file_;
  int most_words_ = 0;
};

}  // namespace danwa::train
