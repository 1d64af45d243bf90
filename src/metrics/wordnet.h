#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace danwa::drs {

/// Looks synsets up in the index files of WordNet 3.0, without reading them whole.
class WordNet {
 public:
  /// An empty `folder` is $WNSEARCHDIR, else /usr/share/wordnet. Throws FileError if the files are missing or
  /// of another version.
  explicit WordNet(std::filesystem::path folder = {});

  /// A name that all the synonyms of `lemma` in this sense, such as "n.01", share. Empty if there is none.
  std::string synset(std::string_view lemma, std::string_view sense) const;

  /// The lemmas of one word, each with its part of speech: "dog.n".
  std::vector<std::string> words() const;

 private:
  std::array<std::unique_ptr<MappedFile>, 4> indices_;
};

}  // namespace danwa::drs
