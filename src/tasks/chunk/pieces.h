#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "danwa/document.h"

namespace danwa::chunking {

/// How text is measured, and how much of it a chunk may hold.
struct Limit {
  std::function<std::int64_t(std::string_view)> measure;
  std::int64_t most = 0;
};

enum class Grain : std::uint8_t { edu, line, word, cluster, code_point };

/// Text that is never cut.
struct Piece {
  Span span;
  int edu = 0;
  Grain starts = Grain::edu;  ///< The largest unit that starts with it.
  std::int32_t size = 0;
};

/// Pieces within the limit that cover the text but for its spaces. Each is an EDU with the markup around it
/// or, if that is too large, one of its lines, words or characters. Of a web page they cover only the EDUs.
/// Throws InputError if one character is too large.
std::vector<Piece> pieces_of(const Document& document, const Limit& limit);

}  // namespace danwa::chunking
