#include "formats/treebank/rels_rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/characters.h"
#include "base/unicode.h"
#include "formats/treebank/signal_notation.h"

namespace danwa::treebank {

bool RelsRows::next() {
  while (!rest_.empty()) {
    const std::string_view line = take_line(rest_);
    if (trim(line).empty() || line == header_) continue;
    // Joined files repeat the header, and may differ in their columns.
    if (!header_.empty() && lower_case(line.substr(0, 14)) != "doc\tunit1_toks") {
      cells_ = cells_of(source_, line, names_.size(), names_.size());
      return true;
    }
    header_ = line;
    names_.clear();
    for (const std::string_view name : split_at(line, '\t')) names_.push_back(lower_case(trim(name)));
    while (names_.size() > 1 && names_.back().empty()) names_.pop_back();
    cells_.assign(names_.size(), {});
    for (const char* needed : {"doc", "unit1_toks"}) (*this)[needed];
  }
  return false;
}

bool RelsRows::has(std::string_view column) const {
  return std::ranges::find(names_, column) != names_.end();
}

std::string_view RelsRows::operator[](std::string_view column) const {
  const auto found = std::ranges::find(names_, column);
  if (found == names_.end())
    source_.fail(header_.data(),
                 fmt::format("the header has no column {}; is this a DISRPT rels file?", column));
  return trim(cells_[found - names_.begin()]);
}

NumberedWords RelsRows::words(std::string_view numbers_column, std::string_view text_column) const {
  const std::string_view numbers = (*this)[numbers_column];
  NumberedWords found{ranges_in(numbers), split_words((*this)[text_column])};
  if (found.ranges.empty()) {
    source_.fail(numbers.data(),
                 fmt::format("{} is not a list of token numbers; write them as 2-8,12", in_quotes(numbers)));
  }
  long count = 0;
  for (const auto& [first, last] : found.ranges) count += last - first + 1;
  if (std::ssize(found.words) != count) std::erase(found.words, "<*>");
  if (std::ssize(found.words) != count) {
    source_.fail(numbers.data(),
                 fmt::format("the tokens {} are {}, but their text has {} words; make them agree",
                             in_quotes(numbers), count, found.words.size()));
  }
  return found;
}

bool RelsRows::first_depends() const {
  const std::string_view direction = (*this)["dir"];
  if (direction != "1>2" && direction != "1<2")
    source_.fail(direction.data(), fmt::format("the direction is {}; give 1>2 or 1<2", in_quotes(direction)));
  return direction == "1>2";
}

}  // namespace danwa::treebank
