#include "tokenize/tokens.h"

#include <algorithm>
#include <utility>

#include "base/unicode.h"
#include "doc/prose.h"
#include "tokenize/characters.h"
#include "tokenize/token_builder.h"

namespace danwa {
namespace {

constexpr std::size_t share_bytes = std::size_t{64} << 10;

std::size_t paragraph_end(const Paragraph& paragraph) { return paragraph.span.end; }
std::size_t markup_end(const Markup& markup) { return markup.span.end; }

/// The paragraphs, cut down to the reach of the EDUs if there are any.
std::vector<Paragraph> paragraphs_to_read(const Document& document) {
  if (document.edus.empty()) return document.paragraphs;
  const Span reach{document.edus.front().start, document.edus.back().end};
  if (document.paragraphs.empty()) return {{reach}};
  std::vector<Paragraph> paragraphs;
  for (Paragraph paragraph : document.paragraphs) {
    paragraph.span = {std::max(paragraph.span.start, reach.start), std::min(paragraph.span.end, reach.end)};
    if (paragraph.span.start < paragraph.span.end) paragraphs.push_back(paragraph);
  }
  return paragraphs;
}

/// The first place from `at` where reading can start afresh: a plain space after a plain, printable
/// character, or else the paragraph's end.
std::size_t share_end(const Document& document, const Paragraph& paragraph, std::size_t at) {
  if (paragraph.kind == BlockKind::code || paragraph.kind == BlockKind::table) return paragraph.span.end;
  const std::string& text = document.text;
  for (at = std::max(at, paragraph.span.start + 1); at < paragraph.span.end; ++at) {
    if ((text[at] != ' ' && text[at] != '\n') || text[at - 1] <= ' ' || text[at - 1] > '~') continue;
    const auto markup = std::ranges::lower_bound(document.markup, at, {}, markup_end);
    if (markup == document.markup.end() || markup->span.start > at) return at;
  }
  return paragraph.span.end;
}

/// Parts of the text that give the same tokens apart as together. The last has no end.
std::vector<Span> shares_of(const Document& document, const std::vector<Paragraph>& paragraphs) {
  std::vector<Span> shares = {{0, std::string::npos}};
  for (const Paragraph& paragraph : paragraphs) {
    while (shares.back().start + share_bytes < paragraph.span.end) {
      const std::size_t end = share_end(document, paragraph, shares.back().start + share_bytes);
      shares.back().end = end;
      shares.push_back({end, std::string::npos});
    }
  }
  return shares;
}

std::vector<Token> tokenize_share(const Document& document, const std::vector<Paragraph>& paragraphs,
                                  Span share, const SubwordTokenizer& tokenizer) {
  TokenBuilder builder(document, tokenizer, share.start == 0);
  auto edu = std::ranges::lower_bound(document.edus, share.start, {}, &Span::start);
  const auto edu_before = [&](std::size_t end) { return edu != document.edus.end() && edu->start < end; };
  auto paragraph = share.start == 0 ? paragraphs.begin()
                                    : std::ranges::upper_bound(paragraphs, share.start, {}, paragraph_end);
  for (; paragraph != paragraphs.end() && paragraph->span.start < share.end; ++paragraph) {
    std::size_t at = std::max(paragraph->span.start, share.start);
    const std::size_t end = std::min(paragraph->span.end, share.end);
    for (; edu_before(at); ++edu) builder.start_edu(edu->start);
    if (at == paragraph->span.start) {
      builder.start_paragraph(trimmed(document, paragraph->span).start, paragraph->kind);
    }
    for (; edu_before(end); ++edu) {
      builder.read({std::exchange(at, edu->start), edu->start});
      builder.start_edu(at);
    }
    builder.read({at, end});
    builder.end_paragraph();
  }
  for (; edu_before(share.end); ++edu) builder.start_edu(edu->start);
  return builder.finish();
}

/// The span without the spaces at its end, those that markup reads as included.
Span without_final_spaces(const Document& document, Span span) {
  while (true) {
    const auto markup = std::ranges::lower_bound(document.markup, span.end, {}, markup_end);
    const bool spacer = markup != document.markup.end() && markup->span.start < span.end &&
                        markup->span.start > span.start && !markup->reads_as.empty() &&
                        trim(markup->reads_as).empty();
    const std::size_t end = spacer ? markup->span.start : trimmed(document, span).end;
    if (end >= span.end || end <= span.start) return span;
    span.end = end;
  }
}

}  // namespace

std::vector<Token> tokenize(const Document& document, const SubwordTokenizer& tokenizer, Threads& threads) {
  const std::vector<Paragraph> paragraphs = paragraphs_to_read(document);
  const std::vector<Span> shares = shares_of(document, paragraphs);
  std::vector<std::vector<Token>> parts(shares.size());
  threads.for_each(shares.size(), [&](std::size_t index) {
    parts[index] = tokenize_share(document, paragraphs, shares[index], tokenizer);
  });
  std::size_t count = 0;
  for (const std::vector<Token>& part : parts) count += part.size();
  std::vector<Token> tokens = std::exchange(parts.front(), {});
  tokens.reserve(count);
  for (std::vector<Token>& part : parts) {
    tokens.insert(tokens.end(), part.begin(), part.end());
    part = std::vector<Token>();
  }
  return tokens;
}

std::vector<int> word_bounds(const Document& document, std::span<const Token> tokens) {
  std::vector<int> bounds;
  bool after_letter = false;
  for (int t = 0; t < std::ssize(tokens); ++t) {
    const Token& token = tokens[t];
    std::size_t at = token.start;
    if (at < document.text.size()) next_code_point(document.text, at);
    const bool letter = core_of(document.slice({token.start, at})).size() > 0;
    if (token.gap != Gap::none || token.edu_break == Break::forced || !letter || !after_letter)
      bounds.push_back(t);
    after_letter = letter;
  }
  bounds.push_back(static_cast<int>(tokens.size()));
  return bounds;
}

std::vector<Span> spans_from(const Document& document, const std::vector<Token>& tokens,
                             const std::vector<int>& first_tokens) {
  std::vector<Span> spans;
  spans.reserve(first_tokens.size());
  const std::size_t reach = document.edus.empty() ? document.text.size() : document.edus.back().end;
  for (std::size_t unit = 0; unit < first_tokens.size(); ++unit) {
    const std::size_t start = tokens[first_tokens[unit]].start;
    std::size_t end = unit + 1 < first_tokens.size() ? tokens[first_tokens[unit + 1]].start : reach;
    // What lies between the last paragraph that the unit reaches and the next unit is no part of it.
    const auto after = std::ranges::lower_bound(document.paragraphs, end, {},
                                                [](const Paragraph& each) { return each.span.start; });
    if (after != document.paragraphs.begin() && std::prev(after)->span.end > start) {
      end = std::min(end, std::prev(after)->span.end);
    }
    spans.push_back(without_final_spaces(document, {start, std::max(start, end)}));
  }
  return spans;
}

}  // namespace danwa
