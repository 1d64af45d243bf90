#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace danwa {

struct StaticVectors {
  std::vector<std::string> words;
  int width = 0;
  std::vector<float> values;  ///< A row for each word.
};

/// The first `most` words of a file in GloVe's text format, or in word2vec's, which starts with a line of two
/// counts. It is streamed. Throws InputError or FileError.
StaticVectors read_static_vectors(const std::filesystem::path& file, std::size_t most);

}  // namespace danwa
