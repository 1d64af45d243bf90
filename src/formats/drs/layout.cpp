#include "formats/drs/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "formats/drawing/lettering.h"
#include "formats/drs/signature.h"

namespace danwa::drs {
namespace {

// Deeper boxes stand apart, so that a drawing grows no faster than its DRS.
constexpr std::size_t deepest_box = 12;
constexpr int referents_width = 32;
constexpr std::string_view scoping =
    "ALTERNATION ATTRIBUTION CONDITION CONJUNCTION CONSEQUENCE DRS DUP NECESSITY NEGATION POSSIBILITY";

std::string condition_text(const Fields& fields, const std::optional<Operator>& found) {
  constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"EQU", "="}, {"NEQ", "≠"}, {"APX", "≈"}, {"LES", "<"}, {"LEQ", "≤"}, {"TPR", "≺"}, {"TSU", "≻"}});
  if (!found) {
    std::string text;
    for (const std::string& field : fields) (text += field) += ' ';
    return text;
  }
  if (found->kind == Kind::lexical)
    return fmt::format("{}.{}({})", fields[1], unquoted(fields[2]), fields[3]);
  if (fields.size() == 3) return fmt::format("{}({}, {})", fields[1], fields[0], fields[2]);
  for (const auto& [name, sign] : signs) {
    if (name == fields[1]) return fmt::format("{} {} {}", fields[2], sign, fields[3]);
  }
  return fmt::format("{}({}, {})", fields[1], fields[2], fields[3]);
}

class Arranger {
 public:
  Arranger(const std::vector<Clause>& clauses, Layout& layout) : layout_(layout) {
    for (const Clause& clause : clauses) add(clause.fields);
  }

  void arrange(int width) {
    int left = 0;
    int top = layout_.height;
    for (const bool inner : {false, true}) {
      for (int box = 0; box < std::ssize(boxes_); ++box) {
        if (boxes_[box].placed || boxes_[box].inner != inner) continue;
        const std::size_t frames = layout_.frames.size();
        const std::size_t lines = layout_.lines.size();
        place(box);
        const int size = layout_.frames[frames].width;
        if (left > 0 && left + size > width) {
          left = 0;
          top = layout_.height;
        }
        const auto shift = [&](auto& piece) {
          piece.left += left;
          piece.top += top;
        };
        std::for_each(layout_.frames.begin() + frames, layout_.frames.end(), shift);
        std::for_each(layout_.lines.begin() + lines, layout_.lines.end(), shift);
        layout_.width = std::max(layout_.width, left + size);
        layout_.height = std::max(layout_.height, top + layout_.frames[frames].height);
        left += size + 1;
      }
    }
  }

 private:
  /// A line or, if there is room for it, the box `inner` under `title`.
  struct Condition {
    std::string text;
    int inner = -1;
    std::string title = {};
  };
  struct Box {
    std::string_view name;
    std::string referents = {};
    std::vector<Condition> conditions = {};
    bool inner = false;
    bool placed = false;
  };
  struct OpenBox {
    int box;
    std::size_t frame;
    std::size_t next = 0;
  };

  int box_named(std::string_view name) {
    const auto [entry, is_new] = numbers_.emplace(name, boxes_.size());
    if (is_new) boxes_.push_back({name});
    return entry->second;
  }

  void add(const Fields& fields) {
    const auto found = operator_of(fields);
    const std::vector<Link> links = found ? links_of(fields, *found) : std::vector<Link>();
    for (const Link& link : links) {
      const int outer = box_named(link.from);
      if (link.from == link.to) continue;
      add_link(outer, fmt::format("{}({}, {})", link.name, link.from, link.to), link.name, link.to,
               is_among(link.name, scoping));
    }
    if (!links.empty()) return;
    const int box = box_named(fields[0]);
    if (found && found->kind == Kind::referent) {
      (boxes_[box].referents += fields[2]) += ' ';
    } else if (found && found->kind == Kind::proposition) {
      add_link(box, condition_text(fields, found), fields[2] + ':', fields[3], true);
    } else {
      boxes_[box].conditions.push_back({condition_text(fields, found)});
    }
  }

  void add_link(int outer, std::string text, std::string_view label, std::string_view target, bool nests) {
    const int inner = box_named(target);
    nests = nests && !boxes_[inner].inner;
    if (nests) boxes_[inner].inner = true;
    boxes_[outer].conditions.push_back(
        {std::move(text), nests ? inner : -1, fmt::format("{} {}", label, target)});
  }

  /// Lays out a box and those inside it from column 0 and row 0.
  void place(int outermost) {
    row_ = 0;
    enter(outermost, boxes_[outermost].name);
    while (!open_.empty()) {
      OpenBox& current = open_.back();
      const std::vector<Condition>& conditions = boxes_[current.box].conditions;
      if (current.next == conditions.size()) {
        Layout::Frame& frame = layout_.frames[current.frame];
        frame.height = ++row_ - frame.top;
        open_.pop_back();
        if (!open_.empty()) widen(frame.width);
        continue;
      }
      const Condition& condition = conditions[current.next++];
      if (condition.inner >= 0 && !boxes_[condition.inner].placed && open_.size() < deepest_box) {
        enter(condition.inner, condition.title);
      } else {
        write(displayable(condition.text));
      }
    }
  }

  void enter(int box, std::string_view title) {
    boxes_[box].placed = true;
    const int left = 2 * static_cast<int>(open_.size());
    const int top = row_++;
    open_.push_back({box, layout_.frames.size()});
    layout_.frames.push_back({.left = left, .top = top, .title = displayable(title)});
    widen(width_of(layout_.frames.back().title) + 2);
    const std::string referents = displayable(boxes_[box].referents);
    for (const std::string_view line : wrapped(referents, referents_width)) write(std::string(line));
    layout_.frames.back().rule = row_++ - top;
  }

  void write(std::string text) {
    widen(width_of(text));
    if (!text.empty()) layout_.lines.push_back({2 * static_cast<int>(open_.size()), row_, std::move(text)});
    ++row_;
  }

  void widen(int content) {
    int& width = layout_.frames[open_.back().frame].width;
    width = std::max(width, content + 4);
  }

  Layout& layout_;
  std::map<std::string_view, int> numbers_;
  std::vector<Box> boxes_;
  std::vector<OpenBox> open_;
  int row_ = 0;
};

}  // namespace

Layout layout_of(const Document& document, const Drs& drs, int width) {
  Layout layout;
  const std::string caption =
      displayable(fmt::format("{}{} {}{}", drs.id, drs.id.empty() ? "" : ":", document.slice(drs.span),
                              drs.clauses.empty() ? " (no clauses)" : ""));
  for (const std::string_view line : wrapped(caption, width)) {
    if (line.empty()) continue;
    layout.lines.push_back({0, layout.height++, std::string(line)});
    layout.width = std::max(layout.width, width_of(line));
  }
  Arranger(drs.clauses, layout).arrange(width);
  return layout;
}

}  // namespace danwa::drs
