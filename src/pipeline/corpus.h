#pragma once

#include <filesystem>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// Each split is in the order of its ids. Trees are as the files have them: they may need binarise().
struct Corpus {
  std::vector<Document> train, dev, test;
  int masked = 0;  ///< Documents left out because their text is underscores.
};

/// Reads a GUM checkout: trees from rst/lisp_binary, laid on the raw text of dep/.
Corpus read_corpus(const std::filesystem::path& folder);

}  // namespace danwa
