#include "tasks/chunk/pieces.h"

#include <fmt/core.h>

#include "base/json_string.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "doc/readable.h"
#include "tokenize/characters.h"

namespace danwa::chunking {
namespace {

constexpr std::string_view line_breaks = "\r\n";

/// The length of the line, word, cluster or code point with which `text` starts.
std::size_t first_part(std::string_view text, Grain grain) {
  if (grain == Grain::line) return std::min(text.find_first_of(line_breaks), text.size());
  constexpr char32_t joiner = 0x200D;
  std::size_t end = 0;
  char32_t previous = next_code_point(text, end);
  for (std::size_t at = end; at < text.size() && grain != Grain::code_point; end = at) {
    const char32_t point = next_code_point(text, at);
    if (grain == Grain::word ? is_space(point) : !extends_cluster(point) && previous != joiner) break;
    previous = point;
  }
  return end;
}

/// Calls itself once for each finer grain, so at most four deep.
void add_pieces(const Document& document, const Limit& limit, Piece piece, Grain grain,
                std::vector<Piece>& pieces) {
  const std::int64_t size = limit.measure(document.slice(piece.span));
  if (size <= limit.most) {
    piece.size = static_cast<std::int32_t>(size);
    pieces.push_back(piece);
    return;
  }
  if (grain == Grain::code_point) {
    throw InputError(fmt::format("the character {} alone takes more tokens than a chunk has; raise the limit",
                                 json_string(document.slice(piece.span))));
  }
  const auto finer = static_cast<Grain>(static_cast<int>(grain) + 1);
  for (Span rest = piece.span; rest.size() > 0; piece.starts = finer) {
    const std::size_t end = rest.start + first_part(document.slice(rest), finer);
    piece.span = trimmed(document, {rest.start, end});
    add_pieces(document, limit, piece, finer, pieces);
    rest = trimmed(document, {end, rest.end});
  }
}

}  // namespace

std::vector<Piece> pieces_of(const Document& document, const Limit& limit) {
  std::vector<Piece> pieces;
  const bool page = is_page(document);
  std::size_t start = 0;
  for (int edu = 0; edu < std::ssize(document.edus); ++edu) {
    std::size_t end = document.text.size();
    if (edu + 1 < std::ssize(document.edus)) {
      // What stands on the next EDU's line, such as a list's bullet, goes with that EDU.
      const Span gap{document.edus[edu].end, document.edus[edu + 1].start};
      const std::size_t line = document.slice(gap).find_last_of(line_breaks);
      end = gap.start + (line == std::string_view::npos ? 0 : line);
    }
    const Span span = trimmed(document, page ? document.edus[edu] : Span{start, end});
    if (span.size() > 0) add_pieces(document, limit, {span, edu}, Grain::edu, pieces);
    start = end;
  }
  return pieces;
}

}  // namespace danwa::chunking
