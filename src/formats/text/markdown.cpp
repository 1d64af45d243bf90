#include "formats/text/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm-extension_api.h>

#include <algorithm>
#include <memory>

#include "base/unicode.h"
#include "formats/text/html.h"
#include "formats/text/markdown_inlines.h"
#include "formats/text/markdown_source.h"

namespace danwa {
namespace {

using MarkdownTree = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

MarkdownTree parse_markdown(std::string_view text) {
  [[maybe_unused]] static const bool registered = (cmark_gfm_core_extensions_ensure_registered(), true);
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                      cmark_parser_free);
  for (const char* extension : {"table", "tasklist"}) {
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
  }
  cmark_parser_feed(parser.get(), text.data(), text.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

/// Of cmark's source positions only the lines on which blocks start can be trusted.
class MarkdownBlocks {
 public:
  MarkdownBlocks(BlockBuilder& builder, const MarkdownSource& source, const std::string& name)
      : builder_(builder), source_(source), name_(name) {}

  /// Returns whether the node's children are still to be visited.
  bool visit(cmark_node* node, bool entering) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_BLOCK_QUOTE || type == CMARK_NODE_ITEM) {
      if (entering) {
        containers_.push_back(type == CMARK_NODE_ITEM ? BlockKind::list_item : BlockKind::quote);
      } else {
        containers_.pop_back();
      }
    } else if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING) {
      paragraph(node);
      return false;
    } else if (type == CMARK_NODE_CODE_BLOCK) {
      code(node);
    } else if (type == CMARK_NODE_HTML_BLOCK) {
      html(node);
    } else if (std::string_view(cmark_node_get_type_string(node)) == "table") {
      table(node);
      return false;
    }
    return true;
  }

 private:
  void paragraph(cmark_node* node) {
    // The content of an empty heading is uninitialised memory.
    if (cmark_node_first_child(node) == nullptr) return;
    // A heading in a list or a quotation opens no section of the document.
    const int level = containers_.size() == 1 ? cmark_node_get_heading_level(node) : 0;
    builder_.start_block(level > 0 ? BlockKind::heading : containers_.back(), level);

    // A paragraph that a table interrupts has no position: the table has it.
    cmark_node* placed = cmark_node_get_start_line(node) > 0 ? node : cmark_node_next(node);
    const int first = cmark_node_get_start_line(placed);
    const std::string_view content = trim(cmark_node_get_string_content(node));
    const std::string_view opening = trim(content.substr(0, content.find_first_of("\r\n|")));
    // Link definitions at its start count as its lines, but are not in its content.
    for (int line = first; line <= std::max(first, cmark_node_get_end_line(placed)); ++line) {
      const std::string_view text = source_.line(line);
      const std::size_t column = column_of(opening.substr(0, opening.size() - opening.ends_with('\\')), text);
      if (column == text.npos) continue;
      builder_.add_markup({source_.span_of(line).start, source_.span_of(line).start + column});
      break;
    }
    builder_.skip_to(source_.start_of(first));
    add_markdown_inlines(builder_, node);
  }

  /// Where `content` stands in its line, which has nothing but markers before it.
  static std::size_t column_of(std::string_view content, std::string_view line) {
    const bool defines_link = line.find("]:") != line.npos && content.find("]:") == content.npos;
    if (line.ends_with(content) && !content.empty() && !defines_link) return line.size() - content.size();
    const std::size_t markers = std::min(line.find_first_not_of(" \t>#-*+.)0123456789"), line.size());
    if (defines_link && line.substr(markers).starts_with('[') && line.find(']') == line.find("]:"))
      return line.npos;
    return line.find(content);
  }

  void code(cmark_node* node) {
    builder_.start_block(BlockKind::code);
    int length = 0;
    int indent = 0;
    char mark = 0;
    const bool fenced = cmark_node_get_fenced(node, &length, &indent, &mark) != 0;
    const int first = cmark_node_get_start_line(node);
    if (fenced) builder_.add_markup(source_.span_of(first));
    std::string_view lines = literal_of(node);
    int line = first + fenced;
    for (; !lines.empty(); ++line) {
      const std::string_view text = trim(lines.substr(0, lines.find('\n')));
      builder_.add_space();
      builder_.skip_to(source_.span_of(line).end - std::min(text.size(), source_.line(line).size()));
      builder_.add_text(text, Spelling::verbatim);
      lines.remove_prefix(std::min(lines.find('\n'), lines.size() - 1) + 1);
    }
    if (fenced && line <= cmark_node_get_end_line(node) &&
        source_.line(line).ends_with(std::string(3, mark))) {
      builder_.add_space();
      builder_.add_markup(source_.span_of(line));
    }
  }

  void html(cmark_node* node) {
    const int first = cmark_node_get_start_line(node);
    std::string_view lines = literal_of(node);
    const std::size_t start = source_.start_of(first);
    // Spaces stand for the markers of quotes and lists, so that offsets are those of the source.
    std::string html(source_.start_of(first + std::ranges::count(lines, '\n')) - start, ' ');
    for (int line = first; lines.find('\n') != lines.npos; ++line) {
      const std::string_view text = trim(lines.substr(0, lines.find('\n')));
      const Span span = source_.span_of(line);
      if (text.size() <= span.size()) html.replace(span.end - text.size() - start, text.size(), text);
      lines.remove_prefix(lines.find('\n') + 1);
    }
    add_html_blocks(builder_, html_events(std::move(html), name_, first), start, containers_.back());
  }

  void table(cmark_node* node) {
    builder_.start_block(BlockKind::table);
    cmark_node* row = cmark_node_first_child(node);
    const int after_paragraph = builder_.cursor() == 0 ? 1 : source_.line_at(builder_.cursor() - 1) + 1;
    const int header = cmark_node_next(row) != nullptr
                           ? cmark_node_get_start_line(cmark_node_next(row)) - 2
                           : std::max(cmark_node_get_start_line(node), after_paragraph);
    for (int line = header; row != nullptr; row = cmark_node_next(row), line += line == header ? 2 : 1) {
      const Span span = source_.span_of(line);
      builder_.add_space();
      if (source_.line(line).starts_with('|')) builder_.add_markup({span.start, span.start + 1});
      builder_.skip_to(span.start);
      for (cmark_node* cell = cmark_node_first_child(row); cell != nullptr; cell = cmark_node_next(cell)) {
        builder_.add_space();
        add_markdown_inlines(builder_, cell);
      }
      builder_.add_markup({builder_.cursor(), span.end});
    }
  }

  BlockBuilder& builder_;
  const MarkdownSource& source_;
  const std::string& name_;
  std::vector<BlockKind> containers_ = {BlockKind::prose};
};

}  // namespace

std::vector<Document> read_markdown(std::string_view text, const std::string& name, const ReadOptions&) {
  std::vector<Document> documents(1);
  documents[0].text = text;
  const MarkdownSource source(text);
  const MarkdownTree tree = parse_markdown(source.for_parser(name));
  BlockBuilder builder(documents[0]);
  MarkdownBlocks blocks(builder, source, name);
  walk_markdown(tree.get(), [&](cmark_node* node, bool entering) { return blocks.visit(node, entering); });
  builder.finish();
  return documents;
}

}  // namespace danwa
