#include <algorithm>

#include "danwa/drs.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "formats/text/plain.h"
#include "pipeline/drs_step.h"
#include "pipeline/segmenting_stage.h"
#include "tasks/drs/model.h"

namespace danwa {
namespace {

std::vector<Span> lines_of(const Document& document) {
  std::vector<Span> lines;
  for (std::size_t start = 0; start < document.text.size(); start = lines.back().end + 1)
    lines.push_back({start, std::min(document.text.find_first_of("\r\n", start), document.text.size())});
  for (Span& line : lines) line = trimmed(document, line);
  return lines;
}

bool lies_in_prose(const Document& document, Span span) {
  const auto block = std::ranges::upper_bound(document.paragraphs, span.start, {},
                                              [](const Paragraph& one) { return one.span.end; });
  return block == document.paragraphs.end() ||
         (block->kind != BlockKind::code && block->kind != BlockKind::table);
}

}  // namespace

struct DrsParser::State : SegmentingStage {
  State(const ParserOptions& given, const std::string& rst_model)
      : SegmentingStage(given, "drs", rst_model), model(load_own(), options.backend) {}

  drs::Model model;
};

DrsParser::DrsParser(const ParserOptions& options, const std::string& rst_model)
    : state_(std::make_shared<State>(options, rst_model)) {}

Document DrsParser::parse(std::string text) const {
  Document document = read_plain_text(std::move(text));
  parse(document);
  return document;
}

void DrsParser::parse(Document& document, bool lines) const {
  state_->admit(document);
  const bool given = !lines && !document.drs.empty();
  if (given && std::ranges::any_of(document.drs, [](const Drs& one) { return one.span.size() == 0; }))
    throw InputError("a DRS has no text to parse; give the sentences themselves");
  if (!lines && !given && document.sentences.empty()) {
    Document segmented = document;
    state_->rst.get().segment(segmented);
    document.sentences = std::move(segmented.sentences);
  }
  if (!given) {
    document.drs.clear();
    for (const Span span : lines ? lines_of(document) : document.sentences) {
      if (lies_in_prose(document, span)) document.drs.push_back({span, {}});
    }
  }
  state_->model.parse(document, threads());
  if (!given) std::erase_if(document.drs, [](const Drs& one) { return one.clauses.empty(); });
  document.model = state_->manifest_name;
}

Threads& DrsParser::threads() const { return *state_->options.budget; }

void add_drs(const DrsParser& parser, Document& document, bool lines, std::string_view format) {
  parser.parse(document, lines);
  if (format.starts_with("json")) return;
  // With EDUs, a drawing would be of the tree.
  document.edus.clear();
  document.rst = {};
  if (document.drs.empty()) document = {};
}

}  // namespace danwa
