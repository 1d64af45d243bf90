#include "formats/text/markdown_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/characters.h"
#include "base/unicode.h"
#include "danwa/error.h"

namespace danwa {
namespace {

constexpr std::size_t max_markdown_depth = 100;
constexpr std::size_t max_table_columns = 1000;
constexpr std::size_t max_missing_cells = 100'000;
constexpr std::size_t max_rescans = 1000;
constexpr std::size_t max_copied_mib = 256;

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != text.npos; ++at) ++count;
  return count;
}

/// The quote and list markers that open a line.
int containers_opened(std::string_view line) {
  const auto is_rule = [&](const char* marks) { return line.find_first_not_of(marks) == line.npos; };
  if (is_rule("- \t") || is_rule("* \t")) return 0;
  int count = 0;
  for (std::size_t at = 0; (at = line.find_first_not_of(" \t", at)) != line.npos; ++count, ++at) {
    if (line[at] == '>') continue;
    const std::size_t marker = line.find_first_not_of("0123456789", at);
    if (marker == line.npos || marker + 1 == line.size() ||
        (line[marker + 1] != ' ' && line[marker + 1] != '\t'))
      break;
    if (std::string_view(marker > at ? ".)" : "-*+").find(line[marker]) == line.npos) break;
    at = marker;
  }
  return count;
}

/// The place of the first of `stops` that no backslash escapes, or the text's size.
std::size_t find_unescaped(std::string_view text, std::string_view stops, std::size_t at) {
  for (; at < text.size() && stops.find(text[at]) == stops.npos; ++at) at += text[at] == '\\' ? 1 : 0;
  return std::min(at, text.size());
}

/// Of the address and title with which `rest` begins, if a definition's colon is before it.
std::size_t definition_size(std::string_view rest) {
  constexpr std::string_view spaces = " \t\r\n>";
  const std::size_t address = rest.find_first_not_of(spaces);
  if (address == rest.npos) return 0;
  const std::size_t end = rest[address] == '<' ? find_unescaped(rest, "<>\n", address + 1)
                                               : rest.find_first_of(" \t\r\n", address);
  const std::size_t title = rest.find_first_not_of(spaces, end);
  if (title == rest.npos) return rest.size();
  if (rest[title] == '(') return find_unescaped(rest, "()", title + 1);
  return rest[title] == '"' || rest[title] == '\'' ? find_unescaped(rest, rest.substr(title, 1), title + 1)
                                                   : end;
}

/// cmark copies a link's definition wherever it is used. This is at least the bytes that it copies.
std::size_t copied_for_links(std::string_view text) {
  struct Label {
    std::size_t uses = 0;
    std::size_t size = 0;
  };
  std::unordered_map<std::string, Label> labels;
  for (std::size_t open = find_unescaped(text, "[", 0), end = 0; open < text.size();
       open = find_unescaped(text, "[", end)) {
    end = find_unescaped(text, "[]", open + 1);
    if (!text.substr(end).starts_with(']')) continue;
    std::string name = case_folded(text.substr(open + 1, end - open - 1));
    std::erase_if(name, [](unsigned char byte) { return byte <= ' ' || byte == '>'; });
    Label& label = labels[name];
    const std::size_t before = text.substr(0, open).find_last_not_of(" \t>-*+.)0123456789");
    if (text.substr(end).starts_with("]:") &&
        (before == text.npos || text[before] == '\n' || text[before] == '\r')) {
      label.size = std::max(label.size, definition_size(text.substr(end + 2)));
    } else {
      ++label.uses;
    }
  }
  std::size_t bytes = 0;
  for (const auto& [name, label] : labels) bytes += label.uses * label.size;
  return bytes;
}

}  // namespace

MarkdownSource::MarkdownSource(std::string_view text) : text_(text), starts_({0}) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n')))
      starts_.push_back(at + 1);
  }
  starts_.push_back(text.size());
}

std::size_t MarkdownSource::start_of(int line) const { return starts_[std::clamp(line - 1, 0, lines())]; }

std::string_view MarkdownSource::line(int line) const {
  return trim(text_.substr(start_of(line), start_of(line + 1) - start_of(line)));
}

Span MarkdownSource::span_of(int number) const {
  const std::string_view content = line(number);
  const std::size_t start = content.data() - text_.data();
  return {start, start + content.size()};
}

int MarkdownSource::line_at(std::size_t byte) const {
  return std::ranges::upper_bound(starts_, byte) - starts_.begin();
}

/// YAML between `---` lines or TOML between `+++` lines, told from a rule by the key that follows.
int MarkdownSource::front_matter_lines() const {
  const std::string_view fence = line(1);
  if (fence != "---" && fence != "+++") return 0;
  int first_key = 2;
  while (line(first_key).starts_with('#')) ++first_key;
  const std::string_view key = line(first_key);
  if (fence == "---" && (key.find(':') == key.npos || key.find(':') > key.find(' '))) return 0;
  for (int last = first_key; last <= lines(); ++last) {
    if (line(last) == fence || line(last) == "...") return last;
  }
  return 0;
}

void MarkdownSource::check_limits(const std::string& name) const {
  if (text_.find("]:") != text_.npos && copied_for_links(text_) >> 20 >= max_copied_mib) {
    throw LimitError(
        fmt::format("{}: past the limit of {} MiB of link definitions, counted at each use; shorten them, or "
                    "give --from text",
                    name, max_copied_mib));
  }
  std::size_t columns = 0;
  std::size_t missing_cells = 0;
  std::size_t rescans = 0;
  for (int number = 1; number <= lines(); ++number) {
    const auto check = [&](std::size_t count, std::size_t limit, std::string_view what) {
      if (count <= limit) return;
      throw LimitError(
          fmt::format("{}:{}: past the limit of {} {}; split or flatten that part, or give --from text", name,
                      number, limit, what));
    };
    const std::string_view content = line(number);
    const std::size_t containers = containers_opened(content);
    check(containers, max_markdown_depth, "quotes or lists inside each other");

    // cmark fills each row of a table up to the width of the header.
    const std::size_t pipes = std::ranges::count(content, '|');
    const bool under_header = pipes > 0 && content.find('-') != content.npos &&
                              content.find_first_not_of("|:- \t>") == content.npos;
    if (content.empty()) columns = 0;
    if (under_header) columns = std::max(columns, pipes);
    missing_cells += columns - std::min(columns, pipes + 2);
    check(columns, max_table_columns, "columns in a table");
    check(missing_cells, max_missing_cells, "cells missing from table rows");

    // At each of these it may read its whole paragraph again.
    if (content.empty() || (containers > 0 && !content.starts_with('>'))) rescans = 0;
    const std::size_t openers = occurrences(content, "![") + occurrences(content, "<?");
    check(rescans + openers, max_rescans, "images, declarations or table rules in a paragraph");
    rescans += columns > 0 ? under_header : openers;
  }
}

std::string MarkdownSource::for_parser(const std::string& name) const {
  check_limits(name);
  std::string text(text_);
  std::replace_if(
      text.begin(), text.begin() + start_of(front_matter_lines() + 1),
      [](char byte) { return byte != '\n' && byte != '\r'; }, ' ');
  std::ranges::replace(text, '\0', ' ');
  return text;
}

}  // namespace danwa
