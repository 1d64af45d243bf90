#include "formats/text/plain.h"

#include <algorithm>

#include "base/decoding.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "formats/reading.h"
#include "formats/text/lines.h"
#include "formats/text/paragraphs.h"

namespace danwa {

Document read_plain_text(std::string text, ParagraphMode mode) {
  const std::string name = "text";
  check_input_size(text.size(), name);
  Document document{.text = decode(std::move(text), name)};
  find_paragraphs(document, mode);
  return document;
}

std::vector<Document> read_text(std::string_view text, const std::string&, const ReadOptions& options) {
  std::vector<Document> documents(1);
  documents[0].text = text;
  find_paragraphs(documents[0], options.paragraphs);
  return documents;
}

std::vector<Document> read_edus(std::string_view text, const std::string&, const ReadOptions& options) {
  std::vector<Document> documents(1);
  Document& document = documents[0];
  document.text = text;
  const ParagraphMode mode = options.paragraphs;
  for (const TextLine& line : lines_with_text(text)) {
    if (document.edus.empty() || mode == ParagraphMode::lines ||
        (line.breaks > 1 && mode != ParagraphMode::none)) {
      document.paragraphs.push_back({line.span});
    }
    document.paragraphs.back().span.end = line.span.end;
    document.edus.push_back(line.span);
  }
  return documents;
}

std::string write_edus(const Document& document, const WriteOptions&, Losses&) {
  if (document.edus.empty() && !document.paragraphs.empty()) {
    throw InputError("the text has no EDUs yet; find them with 'danwa segment'");
  }
  std::string lines;
  for (const Span edu : document.edus) {
    const auto start_of = [](const Paragraph& paragraph) { return paragraph.span.start; };
    if (!lines.empty() && std::ranges::binary_search(document.paragraphs, edu.start, {}, start_of))
      lines += '\n';
    // An EDU of markup alone still needs its line.
    const std::string words = prose(document, edu);
    (lines += words.empty() ? single_spaced(document.slice(edu)) : words) += '\n';
  }
  return lines;
}

}  // namespace danwa
