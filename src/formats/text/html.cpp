#include "formats/text/html.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/unicode.h"

namespace danwa {
namespace {

enum class TagRole { in_line, unseen, line_break, block, heading, item, quote, code, table, cell };

TagRole role_of_tag(const std::string& tag) {
  static const auto roles = [] {
    const std::initializer_list<std::pair<TagRole, std::string_view>> lists = {
        {TagRole::unseen,
         "script style noscript template title svg iframe noframes select textarea datalist "
         "annotation annotation-xml rp rt"},
        {TagRole::line_break, "br"},
        {TagRole::block,
         "address article aside body caption center details dialog div dl fieldset figcaption figure "
         "footer form head header hgroup hr html legend main menu nav ol p section summary tbody "
         "tfoot thead tr ul"},
        {TagRole::heading, "h1 h2 h3 h4 h5 h6"},
        {TagRole::item, "li dt dd"},
        {TagRole::quote, "blockquote"},
        {TagRole::code, "pre"},
        {TagRole::table, "table"},
        {TagRole::cell, "td th"}};
    std::unordered_map<std::string_view, TagRole> all;
    for (const auto& [role, tags] : lists) {
      for (const std::string_view name : split_words(tags)) all.emplace(name, role);
    }
    return all;
  }();
  const auto found = roles.find(tag);
  return found == roles.end() ? TagRole::in_line : found->second;
}

/// A table with headings, other tables or an essay in a cell lays out the page, and is read as prose.
void mark_layout_tables(std::vector<HtmlEvent>& events) {
  constexpr std::size_t most_words_in_cell = 150;
  std::vector<HtmlEvent*> tables;
  std::size_t words = 0;
  for (HtmlEvent& event : events) {
    if (event.kind == HtmlEvent::Kind::text && !tables.empty()) {
      words += split_words(event.content).size();
      tables.back()->for_layout |= words > most_words_in_cell;
    }
    if (event.kind != HtmlEvent::Kind::start && event.kind != HtmlEvent::Kind::end) continue;
    const TagRole role = role_of_tag(event.content);
    if (role == TagRole::cell || role == TagRole::table) words = 0;
    if (event.kind == HtmlEvent::Kind::end) {
      if (role == TagRole::table && !tables.empty()) tables.pop_back();
      continue;
    }
    if (!tables.empty()) tables.back()->for_layout |= role == TagRole::table || role == TagRole::heading;
    if (role == TagRole::table) tables.push_back(&event);
  }
}

class HtmlBlocks {
 public:
  HtmlBlocks(BlockBuilder& builder, std::size_t start, BlockKind kind)
      : builder_(builder), start_(start), open_({{kind}}) {
    builder_.start_block(kind);
    builder_.skip_to(start);
  }

  void add(const HtmlEvent& event) {
    const Element outer = open_.back();
    if (event.kind == HtmlEvent::Kind::text) {
      if (outer.unseen) return builder_.skip_text(event.content, Spelling::html);
      builder_.add_text(event.content, Spelling::html);
      after_line_break_ = after_line_break_ && trim(event.content).empty();
      return;
    }
    const TagRole role =
        event.kind == HtmlEvent::Kind::comment ? TagRole::unseen : role_of_tag(event.content);
    if (event.kind == HtmlEvent::Kind::start) open_.push_back(element_of(event, role, outer));
    if (event.kind == HtmlEvent::Kind::end && open_.size() > 1) open_.pop_back();
    const Element inner = open_.back();

    const bool seen = !outer.unseen && !inner.unseen && role != TagRole::unseen;
    if (seen && role == TagRole::in_line && event.source_end > 0) {
      builder_.add_markup({builder_.find("<"), start_ + event.source_end});
    }
    builder_.skip_to(start_ + event.source_end);
    if (!seen || role == TagRole::in_line ||
        (role == TagRole::line_break && event.kind == HtmlEvent::Kind::end))
      return;
    // Two line breaks make a paragraph.
    const bool one_line_break = role == TagRole::line_break && !std::exchange(after_line_break_, true);
    if (one_line_break || (outer.is_whole() && inner.is_whole())) {
      builder_.add_space();
    } else {
      builder_.start_block(inner.kind, inner.level);
    }
  }

 private:
  /// What holds for the text directly inside an open element.
  struct Element {
    BlockKind kind;
    int level = 0;
    bool unseen = false;

    bool is_whole() const { return kind == BlockKind::code || kind == BlockKind::table; }
  };

  static Element element_of(const HtmlEvent& event, TagRole role, Element outer) {
    if (outer.unseen || event.hidden || role == TagRole::unseen) return {outer.kind, outer.level, true};
    if (outer.is_whole()) return outer;
    // A heading in a list or a quotation opens no section of the page.
    if (role == TagRole::heading && outer.kind != BlockKind::list_item && outer.kind != BlockKind::quote) {
      return {BlockKind::heading, event.content[1] - '0'};
    }
    if (role == TagRole::item) return {BlockKind::list_item};
    if (role == TagRole::quote) return {BlockKind::quote};
    if (role == TagRole::code) return {BlockKind::code};
    return role == TagRole::table && !event.for_layout ? Element{BlockKind::table} : outer;
  }

  BlockBuilder& builder_;
  std::size_t start_;
  std::vector<Element> open_;
  bool after_line_break_ = false;
};

}  // namespace

void add_html_blocks(BlockBuilder& builder, std::vector<HtmlEvent> events, std::size_t start,
                     BlockKind kind) {
  mark_layout_tables(events);
  HtmlBlocks blocks(builder, start, kind);
  for (const HtmlEvent& event : events) blocks.add(event);
}

std::vector<Document> read_html(std::string_view text, const std::string& name, const ReadOptions&) {
  std::vector<Document> documents(1);
  documents[0].text = text;
  BlockBuilder builder(documents[0]);
  add_html_blocks(builder, html_events(std::string(text), name, 1), 0, BlockKind::prose);
  builder.finish();
  return documents;
}

}  // namespace danwa
