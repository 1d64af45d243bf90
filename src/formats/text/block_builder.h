#pragma once

#include <cstddef>
#include <string_view>

#include "danwa/document.h"

namespace danwa {

/// How a source may spell a character other than as itself.
enum class Spelling {
  verbatim,
  markdown,  ///< Entities and backslash escapes.
  html       ///< Entities, and stray tags that the parser passed over.
};

/// Fills a document's `paragraphs` and `markup` from what a Markdown or HTML parser saw, given in source
/// order. Parsers report text without trustworthy offsets, so it is found again by walking the source. Every
/// source character that is passed over becomes markup, so the prose is the parser's text whatever happens.
class BlockBuilder {
 public:
  explicit BlockBuilder(Document& document) : document_(document), source_(document.text) {}

  std::string_view source() const { return source_; }
  std::size_t cursor() const { return cursor_; }
  /// Never backwards.
  void skip_to(std::size_t at);
  /// The first of these characters that is near the cursor, or npos.
  std::size_t find(std::string_view characters) const;

  /// Ends the block so far, which is dropped if it has no text, and starts another.
  void start_block(BlockKind kind, int level = 0);
  void add_text(std::string_view text, Spelling spelling);
  /// Passes over text that is no part of the prose.
  void skip_text(std::string_view text, Spelling spelling);
  void add_space() { space_due_ = true; }
  /// Markup that clings to the text beside it, such as `**`. What lies before the cursor is left out.
  void add_markup(Span span);
  void finish();

 private:
  /// Where the source spells the first character of `text`; an empty span if it does not.
  Span locate(std::string_view text, std::size_t size, Spelling spelling) const;
  void walk(std::string_view text, Spelling spelling, bool keep);
  void add_piece(Span span);
  void add_gap(Span gap, bool reads_as_space);

  Document& document_;
  std::string_view source_;
  std::size_t cursor_ = 0;
  Paragraph block_;  // Its span is empty until it has a piece.
  std::size_t markup_before_block_ = 0;
  bool has_text_ = false;
  bool space_due_ = false;
};

}  // namespace danwa
