#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "danwa/document.h"

namespace danwa::treebank {

/// A file being read. Places in it are pointers into `text`, so a line is only counted for an error.
struct Source {
  std::string_view text;
  std::string_view name;

  /// Throws InputError: "name:line: fault".
  [[noreturn]] void fail(const char* place, std::string_view fault) const;
};

/// Takes what precedes the first `separator` off `rest`, with the separator; all of it if there is none.
std::string_view take_until(std::string_view& rest, char separator);

/// Takes the first line off `rest`. It ends with LF, CRLF or CR.
std::string_view take_line(std::string_view& rest);

std::vector<std::string_view> split_at(std::string_view text, char separator);

/// The `most` tab-separated cells of a line, of which those after the first `least` may be missing.
std::vector<std::string_view> cells_of(Source source, std::string_view line, std::size_t least,
                                       std::size_t most);

/// The number that `digits` spells, if it is one that is not negative.
std::optional<int> number_in(std::string_view digits);

/// A piece of the input, short enough for a message, in quotation marks.
std::string in_quotes(std::string_view piece);

/// Makes a document's text from pieces: a space between them, a blank line between paragraphs.
class TextBuilder {
 public:
  explicit TextBuilder(Document& document) : document_(&document) {}

  void end_paragraph() { new_paragraph_ = true; }

  /// Appends a piece that is not empty, and returns where it lies.
  Span append(std::string_view piece, bool spaced = true);

  /// Appends an EDU with single spaces, unless it has no text. A blank line at either end separates
  /// paragraphs, and so does `<P>` if `marks`.
  bool add_edu(std::string_view text, bool marks);

 private:
  Document* document_;
  bool new_paragraph_ = true;
};

inline constexpr std::string_view paragraph_mark = "<P>";

/// Where the runs of characters between spaces lie: the tokens that signals count.
std::vector<Span> word_spans(std::string_view text);

std::vector<Document> only(Document document);

}  // namespace danwa::treebank
