#pragma once

#include <string>

#include "formats/format.h"

namespace danwa {

/// The text, without a BOM, and its paragraphs. Throws InputError if it is not valid UTF-8 and LimitError
/// past max_input_bytes.
Document read_plain_text(std::string text, ParagraphMode mode = ParagraphMode::automatic);

std::vector<Document> read_text(std::string_view text, const std::string& name, const ReadOptions& options);

/// One EDU a line; a blank line ends a paragraph.
std::vector<Document> read_edus(std::string_view text, const std::string& name, const ReadOptions& options);
std::string write_edus(const Document& document, const WriteOptions& options, Losses& losses);

}  // namespace danwa
