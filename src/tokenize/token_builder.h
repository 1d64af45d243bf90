#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "tokenize/run.h"
#include "tokenize/tokens.h"

namespace danwa {

/// Turns a document's characters, paragraph starts and given EDU starts, told in text order, into tokens.
class TokenBuilder {
 public:
  TokenBuilder(const Document& document, const SubwordTokenizer& tokenizer, bool opens_document)
      : document_(document), tokenizer_(tokenizer), opens_document_(opens_document) {}

  void start_paragraph(std::size_t start, BlockKind kind);
  void start_edu(std::size_t start);
  void read(Span span);
  void end_paragraph();
  std::vector<Token> finish();

 private:
  void read_stretch(std::string_view characters, Span source, bool literal);
  void end_run();
  void encode_run();
  void encode_part(std::size_t start, std::size_t end);
  void open_edu(std::uint32_t start);
  void add(Token token);
  void add_due_token();
  bool block_is_full() const;

  const Document& document_;
  const SubwordTokenizer& tokenizer_;
  bool opens_document_;
  Run run_;
  std::vector<Subword> pieces_;
  std::vector<Token> tokens_;
  // Starts that the next token takes.
  std::uint32_t due_paragraph_ = no_start;
  std::uint32_t due_edu_ = no_start;
  bool whole_block_ = false;  // In a code block or a table.
  std::size_t unit_first_token_ = 0;
};

}  // namespace danwa
