#pragma once

#include "danwa/document.h"
#include "train/recipe.h"

namespace danwa::train {

/// The sentences with DRSs that a recipe's [data] names.
class DrsData {
 public:
  explicit DrsData(Recipe& recipe);

  /// Returns a line about the data.
  std::string read();

  /// All of `train` in one document.
  Document joined() const;

  /// Documents as drs::Sentence has them. Their words have the lemmas and semantic tags that are known.
  std::vector<Document> train;
  Document dev;

 private:
  std::filesystem::path folder_;
  std::string train_files_;
  std::string dev_file_;
  std::string tag_files_;
};

}  // namespace danwa::train
