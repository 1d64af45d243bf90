#include "formats/text/word_vectors.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/decoding.h"
#include "base/line_reader.h"
#include "danwa/error.h"

namespace danwa {

StaticVectors read_static_vectors(const std::filesystem::path& file, std::size_t most) {
  constexpr std::string_view gaps = " \t\r\n";
  StaticVectors vectors;
  LineReader lines(file, file);
  std::string line;
  for (std::size_t number = 1; vectors.words.size() < most && lines.next(line); ++number) {
    check_utf8(line, file, number);
    std::string_view rest = line;
    if (number == 1 && rest.starts_with(utf8_bom)) rest.remove_prefix(utf8_bom.size());
    // From the end, since a few of GloVe's words have spaces in them.
    std::vector<float> row;
    while (true) {
      rest = rest.substr(0, rest.find_last_not_of(gaps) + 1);
      const std::size_t gap = rest.find_last_of(gaps);
      float value = 0;
      if (gap == rest.npos || (vectors.width > 0 && std::ssize(row) == vectors.width)) break;
      const auto [end, fault] = std::from_chars(rest.begin() + gap + 1, rest.end(), value);
      if (fault != std::errc() || end != rest.end() || !std::isfinite(value)) break;
      row.push_back(value);
      rest = rest.substr(0, gap);
    }
    const bool counts =
        vectors.width == 0 && row.size() == 1 && rest.find_first_not_of("0123456789") == rest.npos;
    if ((rest.empty() && row.empty()) || counts) continue;
    if (vectors.width == 0) vectors.width = static_cast<int>(row.size());
    if (row.empty() || std::ssize(row) != vectors.width) {
      throw InputError(
          fmt::format("{}:{}: expected a word and as many numbers as on the first line; give vectors in "
                      "GloVe's text format",
                      file.string(), number));
    }
    vectors.words.emplace_back(rest);
    vectors.values.insert(vectors.values.end(), row.rbegin(), row.rend());
  }
  if (vectors.words.empty())
    throw InputError(file.string() + ": there are no vectors; give them in GloVe's text format");
  return vectors;
}

}  // namespace danwa
