#include "formats/text/block_builder.h"

#include <algorithm>
#include <utility>

#include "base/unicode.h"

namespace danwa {
namespace {

// What is sought is next to the cursor unless the walk has gone astray; the bound keeps that case linear.
constexpr std::size_t search_bytes = 1024;

bool is_ascii_alphanumeric(char byte) {
  return (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

bool opens_tag(std::string_view source) {
  return source.size() > 1 && source[0] == '<' &&
         (is_ascii_alphanumeric(source[1]) || source[1] == '/' || source[1] == '!' || source[1] == '?');
}

/// The size of the entity at the start of `source`, or 0 if the parser, which gave `text`, saw none there.
std::size_t entity_size(std::string_view source, std::string_view text) {
  if (!source.starts_with('&')) return 0;
  constexpr std::size_t longest_name = 32;
  std::size_t size = source.starts_with("&#") ? 2 : 1;
  while (size < std::min(source.size(), longest_name) && is_ascii_alphanumeric(source[size])) ++size;
  size += source.substr(size).starts_with(';');
  const std::string_view entity = source.substr(0, size);
  return size > 2 && (entity == "&amp;" || !text.starts_with(entity)) ? size : 0;
}

}  // namespace

void BlockBuilder::skip_to(std::size_t at) {
  cursor_ = std::clamp(at, cursor_, source_.size());
  while (cursor_ < source_.size() && !starts_code_point(source_[cursor_])) ++cursor_;
}

std::size_t BlockBuilder::find(std::string_view characters) const {
  return source_.substr(0, cursor_ + search_bytes).find_first_of(characters, cursor_);
}

void BlockBuilder::start_block(BlockKind kind, int level) {
  if (has_text_) {
    document_.paragraphs.push_back(block_);
    markup_before_block_ = document_.markup.size();
  }
  document_.markup.resize(markup_before_block_);
  block_ = {{}, kind, level};
  has_text_ = space_due_ = false;
}

void BlockBuilder::add_gap(Span gap, bool reads_as_space) {
  if (gap.size() == 0 || (reads_as_space && trim(document_.slice(gap)).empty())) return;
  document_.markup.push_back({gap, reads_as_space ? " " : ""});
}

void BlockBuilder::add_piece(Span span) {
  if (block_.span.size() == 0) {
    add_gap({document_.paragraphs.empty() ? 0 : document_.paragraphs.back().span.end, span.start}, true);
    block_.span.start = span.start;
    space_due_ = false;
  } else if (span.start > block_.span.end) {
    add_gap({block_.span.end, span.start}, std::exchange(space_due_, false));
  }
  block_.span.end = cursor_ = span.end;
}

void BlockBuilder::add_markup(Span span) {
  if (span.start >= source_.size()) return;
  skip_to(span.start);
  span.start = cursor_;
  skip_to(span.end);
  span.end = cursor_;
  if (span.size() == 0) return;
  add_piece(span);
  add_gap(span, std::exchange(space_due_, false));
}

Span BlockBuilder::locate(std::string_view text, std::size_t size, Spelling spelling) const {
  const std::string_view character = text.substr(0, size);
  const bool space = trim(character).empty();
  for (std::size_t at = cursor_, steps = 0; at < source_.size() && steps < search_bytes; ++at, ++steps) {
    const std::string_view rest = source_.substr(at);
    if (const std::size_t entity = spelling == Spelling::verbatim ? 0 : entity_size(rest, text))
      return {at, at + entity};
    if (spelling == Spelling::markdown && rest[0] == '\\' && size == 1 && !space &&
        !is_ascii_alphanumeric(text[0]) && rest.substr(1).starts_with(character)) {
      return {at, at + 2};
    }
    if (spelling == Spelling::html && opens_tag(rest) && !rest.starts_with(text.substr(0, 2))) {
      at += std::min(rest.substr(0, search_bytes).find('>'), std::min(rest.size(), search_bytes));
    } else if (rest.starts_with(character)) {
      return {at, at + size};
    } else if (space || is_ascii_alphanumeric(rest[0])) {
      // Words are never markup, so the character is not in the source.
      break;
    }
  }
  return {};
}

void BlockBuilder::walk(std::string_view text, Spelling spelling, bool keep) {
  while (!text.empty()) {
    // Nearly all text stands in the source as it is.
    std::size_t size = 0;
    const std::size_t most = std::min(text.size(), source_.size() - cursor_);
    while (size < most && text[size] == source_[cursor_ + size] && is_ascii_alphanumeric(text[size])) ++size;
    Span span{cursor_, cursor_ + size};
    bool space = false;
    if (size == 0) {
      space = is_space(next_code_point(text, size));
      span = locate(text, size, spelling);
    }
    if (span.size() == 0 && !space && !has_text_ && cursor_ < source_.size()) {
      // With no text before it to cling to, the character stands on whatever comes next.
      span = {cursor_, cursor_};
      next_code_point(source_, span.end);
    }
    const std::string_view characters = text.substr(0, size);
    text.remove_prefix(size);
    if (space || !keep) {
      space_due_ = space_due_ || keep;
      skip_to(span.end);
    } else if (span.size() > 0) {
      add_piece(span);
      if (document_.slice(span) != characters) document_.markup.push_back({span, std::string(characters)});
      has_text_ = true;
    } else if (has_text_) {
      // The second character of an entity such as &NotEqualTilde;.
      if (document_.markup.empty() || document_.markup.back().span.end != block_.span.end) {
        Span last{block_.span.end - 1, block_.span.end};
        while (!starts_code_point(source_[last.start])) --last.start;
        document_.markup.push_back({last, std::string(document_.slice(last))});
      }
      (document_.markup.back().reads_as += std::exchange(space_due_, false) ? " " : "") += characters;
    }
  }
}

void BlockBuilder::add_text(std::string_view text, Spelling spelling) { walk(text, spelling, true); }
void BlockBuilder::skip_text(std::string_view text, Spelling spelling) { walk(text, spelling, false); }

void BlockBuilder::finish() {
  start_block(BlockKind::prose);
  add_gap({document_.paragraphs.empty() ? 0 : document_.paragraphs.back().span.end, source_.size()}, true);
}

}  // namespace danwa
