#pragma once

#include <string_view>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// A line that is not blank.
struct TextLine {
  Span span;       ///< Without the spaces at its ends.
  int indent = 0;  ///< Columns.
  /// The line breaks since the line before: 1, or more after blank lines. A paragraph separator (U+2029) is
  /// two. The first line has 0.
  int breaks = 0;
};

/// Lines end at LF, CRLF, CR, NEL, U+2028 and U+2029.
std::vector<TextLine> lines_with_text(std::string_view text);

}  // namespace danwa
