#include "formats/treebank/source.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/unicode.h"
#include "danwa/error.h"

namespace danwa::treebank {
namespace {

bool has_blank_line(std::string_view spaces) { return std::ranges::count(spaces, '\n') >= 2; }

}  // namespace

void Source::fail(const char* place, std::string_view fault) const {
  std::size_t line = 1;
  for (std::string_view rest = text; take_line(rest), !rest.empty() && rest.data() <= place;) ++line;
  throw InputError(fmt::format("{}:{}: {}", name, line, fault));
}

std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view piece = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(piece.size() + 1, rest.size()));
  return piece;
}

std::string_view take_line(std::string_view& rest) {
  const std::string_view line(rest.begin(),
                              std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }));
  rest.remove_prefix(line.size());
  if (rest.starts_with('\r')) rest.remove_prefix(1);
  if (rest.starts_with('\n')) rest.remove_prefix(1);
  return line;
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> pieces(std::ranges::count(text, separator) + 1);
  for (std::string_view& piece : pieces) piece = take_until(text, separator);
  return pieces;
}

std::vector<std::string_view> cells_of(Source source, std::string_view line, std::size_t least,
                                       std::size_t most) {
  std::vector<std::string_view> cells = split_at(line, '\t');
  while (cells.size() > most && trim(cells.back()).empty()) cells.pop_back();
  if (cells.size() < least || cells.size() > most) {
    source.fail(line.data(),
                fmt::format("expected {} columns but found {}; separate them with tabs, and check that "
                            "the file is not cut off",
                            most, cells.size()));
  }
  cells.resize(most, line.substr(line.size()));
  return cells;
}

std::optional<int> number_in(std::string_view digits) {
  int number = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  if (error != std::errc() || stop != end || number < 0) return std::nullopt;
  return number;
}

std::string in_quotes(std::string_view piece) {
  constexpr int longest = 40;
  std::string shown = "\"";
  std::size_t at = 0;
  for (int count = 0; count < longest && at < piece.size(); ++count) {
    const char32_t point = next_code_point(piece, at);
    append_code_point(shown, point < ' ' || (point >= 0x7F && point < 0xA0) ? ' ' : point);
  }
  return shown + (at < piece.size() ? "...\"" : "\"");
}

Span TextBuilder::append(std::string_view piece, bool spaced) {
  std::string& text = document_->text;
  if (!text.empty()) text += new_paragraph_ ? "\n\n" : spaced ? " " : "";
  const Span span{text.size(), text.size() + piece.size()};
  text += piece;
  if (new_paragraph_) document_->paragraphs.push_back({span});
  document_->paragraphs.back().span.end = span.end;
  new_paragraph_ = false;
  return span;
}

bool TextBuilder::add_edu(std::string_view text, bool marks) {
  std::string_view inner = trim(text);
  if (inner.empty()) return false;
  if (has_blank_line(text.substr(0, inner.data() - text.data()))) end_paragraph();
  bool ends_paragraph = has_blank_line(text.substr(inner.data() - text.data() + inner.size()));
  for (; marks && inner.ends_with(paragraph_mark); ends_paragraph = true) {
    inner = trim(inner.substr(0, inner.size() - paragraph_mark.size()));
  }
  for (; marks && inner.starts_with(paragraph_mark); end_paragraph()) {
    inner = trim(inner.substr(paragraph_mark.size()));
  }
  if (!inner.empty()) document_->edus.push_back(append(single_spaced(inner)));
  if (ends_paragraph) end_paragraph();
  return !inner.empty();
}

std::vector<Span> word_spans(std::string_view text) {
  std::vector<Span> spans;
  for (const std::string_view word : split_words(text)) {
    const std::size_t start = word.data() - text.data();
    spans.push_back({start, start + word.size()});
  }
  return spans;
}

std::vector<Document> only(Document document) {
  std::vector<Document> documents;
  documents.push_back(std::move(document));
  return documents;
}

}  // namespace danwa::treebank
