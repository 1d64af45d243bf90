#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/treebank/source.h"

namespace danwa::treebank {

/// Token numbers from 1, with both ends included.
using TokenRanges = std::vector<std::pair<int, int>>;

struct NumberedWords {
  TokenRanges ranges;
  std::vector<std::string_view> words;  ///< One for each number.
};

/// Steps through a DISRPT table. Files have 12 to 15 columns, so they are found by name. Throws InputError.
class RelsRows {
 public:
  explicit RelsRows(Source source) : source_(source), rest_(source.text) {}

  /// Moves to the next row; false if there is none.
  bool next();

  Source source() const { return source_; }
  bool has(std::string_view column) const;
  /// A view into the source.
  std::string_view operator[](std::string_view column) const;
  NumberedWords words(std::string_view numbers_column, std::string_view text_column) const;
  /// Whether the direction is 1>2.
  bool first_depends() const;

 private:
  Source source_;
  std::string_view rest_;
  std::string_view header_;
  std::vector<std::string> names_;
  std::vector<std::string_view> cells_;
};

}  // namespace danwa::treebank
