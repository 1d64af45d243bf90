#include "formats/text/markdown_inlines.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/unicode.h"

namespace danwa {
namespace {

/// The size of the `(address "title")` or `[label]` that `source` starts with, or 0.
std::size_t link_target_size(std::string_view source) {
  const bool label = source.starts_with('[');
  if (!label && !source.starts_with('(')) return 0;
  char closer = label ? ']' : '\0';
  for (std::size_t at = 1, depth = 1; at < source.size(); ++at) {
    const char byte = source[at];
    const bool after_space = at == 1 || static_cast<unsigned char>(source[at - 1]) <= ' ';
    if (byte == '\\') {
      ++at;
    } else if (closer != '\0') {
      if (byte == closer && label) return at + 1;
      if (byte == closer) closer = '\0';
    } else if (after_space && (byte == '<' || (at > 1 && (byte == '"' || byte == '\'')))) {
      closer = byte == '<' ? '>' : byte;
    } else if (byte == '(') {
      ++depth;
    } else if (byte == ')' && --depth == 0) {
      return at + 1;
    }
  }
  return 0;
}

/// The size of the `~~` or the footnote's `[^1]` that `text` starts with, or 0. cmark's own extensions for
/// these are not used: one changes global tables as it parses, and the other moves and drops notes.
std::size_t extension_markup_size(std::string_view text) {
  constexpr std::size_t longest_label = 40;
  if (text.starts_with("~~")) return 2;
  const std::size_t close =
      text.starts_with("[^") ? text.substr(0, longest_label).find_first_of("] ") : text.npos;
  return close != text.npos && close > 2 && text[close] == ']' ? close + 1 : 0;
}

class InlineReader {
 public:
  explicit InlineReader(BlockBuilder& builder) : builder_(builder), source_(builder.source()) {}

  void visit(cmark_node* node, bool entering) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_TEXT) text(literal_of(node));
    if (type == CMARK_NODE_CODE) code(literal_of(node));
    if (type == CMARK_NODE_HTML_INLINE) tag(literal_of(node));
    if (type == CMARK_NODE_EMPH) delimiter("*_", 1);
    if (type == CMARK_NODE_STRONG) delimiter("*_", 2);
    if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
      if (entering) {
        open_link(type == CMARK_NODE_IMAGE);
      } else {
        close_link(node);
      }
    }
    if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
      builder_.add_space();
      builder_.skip_to(
          source_.find_first_not_of(" \t\r\n>", source_.find_first_of("\r\n", builder_.cursor())));
    }
    opens_line_ = type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_PARAGRAPH;
  }

 private:
  void words(std::string_view text, Spelling spelling) {
    if (images_ > 0) return builder_.skip_text(text, spelling);
    builder_.add_text(text, spelling);
  }

  void delimiter(std::string_view characters, std::size_t size) {
    if (const std::size_t at = builder_.find(characters); at != source_.npos)
      builder_.add_markup({at, at + size});
  }

  void text(std::string_view text) {
    for (std::size_t at = 0; (at = text.find_first_of("~[", at)) != text.npos;) {
      std::size_t size = extension_markup_size(text.substr(at));
      if (size == 0) {
        ++at;
        continue;
      }
      if (opens_line_ && at == 0 && text.starts_with('[') && text.substr(size).starts_with(':')) {
        builder_.start_block(BlockKind::prose);
        ++size;
      }
      words(text.substr(0, at), Spelling::markdown);
      const std::size_t start = builder_.cursor();
      if (source_.substr(start, size) != text.substr(at, size)) {
        words(text.substr(at, size), Spelling::markdown);
      } else {
        builder_.add_markup({start, start + size});
      }
      text.remove_prefix(std::exchange(at, 0) + size);
    }
    words(text, Spelling::markdown);
  }

  void code(std::string_view text) {
    const std::size_t start = builder_.find("`");
    const std::size_t size = std::min(source_.find_first_not_of('`', start), source_.size()) - start;
    if (start != source_.npos) delimiter("`", size);
    words(text, Spelling::verbatim);
    if (start != source_.npos) delimiter("`", size);
  }

  void tag(std::string_view html) {
    const std::size_t start = builder_.find("<");
    if (start == source_.npos) return;
    builder_.skip_to(start);
    // Inside a quote or a list, the tag's lines have markers between them.
    std::size_t end = start;
    for (const char byte : html) {
      if (static_cast<unsigned char>(byte) > ' ')
        end = std::min(source_.find(byte, end), source_.size() - 1) + 1;
    }
    if (html.starts_with("<br") || html.starts_with("<BR")) builder_.add_space();
    builder_.add_markup({start, end});
  }

  void open_link(bool image) {
    const std::size_t start = builder_.find(image ? "!" : "[<");
    bare_links_.push_back(start != source_.npos && source_[start] == '<');
    delimiter(image ? "!" : "[<", image ? 2 : 1);
    images_ += image;
  }

  void close_link(cmark_node* link) {
    images_ -= cmark_node_get_type(link) == CMARK_NODE_IMAGE;
    const bool bare = bare_links_.back();
    bare_links_.pop_back();
    const std::size_t close = builder_.find(bare ? ">" : "]");
    if (close == source_.npos) return;
    // After `[label]` a bracket may be text.
    constexpr std::size_t compared = 8;
    const std::string_view rest = source_.substr(close + 1);
    const std::string_view next = literal_of(cmark_node_next(link)).substr(0, compared);
    const bool has_target = !bare && (next.size() < 2 || !rest.starts_with(next));
    builder_.add_markup({close, close + 1 + (has_target ? link_target_size(rest) : 0)});
  }

  BlockBuilder& builder_;
  std::string_view source_;
  std::vector<bool> bare_links_;  // For each open link, whether it is an address in angle brackets.
  int images_ = 0;
  bool opens_line_ = false;
};

}  // namespace

std::string_view literal_of(cmark_node* node) {
  const char* literal = cmark_node_get_literal(node);
  return literal == nullptr ? "" : literal;
}

void add_markdown_inlines(BlockBuilder& builder, cmark_node* block) {
  InlineReader reader(builder);
  walk_markdown(block, [&](cmark_node* node, bool entering) {
    reader.visit(node, entering);
    return true;
  });
}

}  // namespace danwa
