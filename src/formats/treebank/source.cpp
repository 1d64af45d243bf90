#include "formats/treebank/source.h"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <charconv>

#include "base/unicode.h"
#include "danwa/error.h"

namespace danwa::treebank {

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

std::optional<int> number_in(std::string_view digits) {
  int number = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  if (error != std::errc() || stop != end || number < 0) return std::nullopt;
  return number;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  for (std::size_t at = 0; at < text.size();) {
    append_code_point(lower, u_tolower(static_cast<UChar32>(next_code_point(text, at))));
  }
  return lower;
}

std::string quoted(std::string_view piece) {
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

bool TextBuilder::add_edu(std::string_view text) {
  bool ends_paragraph = false;
  for (text = trim(text); text.ends_with(paragraph_mark); ends_paragraph = true) {
    text = trim(text.substr(0, text.size() - paragraph_mark.size()));
  }
  for (; text.starts_with(paragraph_mark); end_paragraph()) text = trim(text.substr(paragraph_mark.size()));
  if (!text.empty()) document_->edus.push_back(append(single_spaced(text)));
  if (ends_paragraph) end_paragraph();
  return !text.empty();
}

}  // namespace danwa::treebank
