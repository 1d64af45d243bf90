//  ┍━┯━━━━━━━━━━━━━━━━━━━━━━━● 1  The council voted
//  │ ╰─ ↑ purpose ───────────○ 2  to close the bridge,
//  ╰─┬ ↑ cause
//    ├─ ↓ attribution ───────○ 3  as engineers said
//    ┕━━━━━━━━━━━━━━━━━━━━━━━● 4  that it is unsafe.
//
// A group without a label shares its row with its first child. Rails past a page of levels start again at
// the left, behind the number of levels that are hidden, so the size is linear however deep the tree.

#include <fmt/core.h>

#include <algorithm>

#include "doc/prose.h"
#include "doc/tree.h"
#include "formats/drawing/drawing.h"
#include "formats/drawing/lettering.h"
#include "formats/drs/drs.h"

namespace danwa {
namespace {

constexpr int min_terminal_width = 20;
constexpr int max_tree_percent = 56;
constexpr int label_margin = 4;  // The joint, a dash, and a space on either side.
constexpr std::string_view faint = "2";
constexpr std::string_view bold = "1";

std::string repeated(std::string_view piece, int count) {
  std::string text;
  for (; count > 0; --count) text += piece;
  return text;
}

class TerminalTree {
 public:
  TerminalTree(const Document& document, const WriteOptions& options, Losses& losses)
      : document_(document),
        tree_(tree_to_draw(document, losses)),
        colour_(options.colour),
        width_(std::max(options.width, min_terminal_width)),
        digits_(static_cast<int>(std::to_string(document.edus.size()).size())) {
    label_nodes();
    choose_columns();
  }

  std::string draw() && {
    const bool related = tree_.nodes.size() > document_.edus.size();
    if (!document_.id.empty()) write_note(displayable(document_.id), bold);
    write_note(
        count_of_edus(document_) + (related ? " · ● nucleus · ○ satellite, pointing to its nucleus" : ""),
        faint);
    for (std::size_t node = 0; node < tree_.nodes.size(); ++node) write_node(node);
    for (const SecondaryEdge& edge : tree_.secondary_edges) {
      write_note(fmt::format("also {} → {}: {}", range_of(tree_.nodes[edge.source]),
                             range_of(tree_.nodes[edge.target]), displayable(edge.relation)),
                 faint);
    }
    return std::move(out_ += '\n');
  }

 private:
  /// A node's level is the rail on which its joint stands; a root's is -1.
  void label_nodes() {
    std::vector<bool> nucleus_seen(tree_.nodes.size());
    for (const RstNode& node : tree_.nodes) {
      const bool root = node.parent == no_parent;
      levels_.push_back(root ? -1 : levels_[node.parent] + 1);
      if (node.role == Role::satellite && !root) {
        labels_.push_back((nucleus_seen[node.parent] ? "↑ " : "↓ ") + displayable(node.relation));
      } else {
        labels_.push_back(is_member(node) ? displayable(node.relation) : "");
        if (!root) nucleus_seen[node.parent] = true;
      }
    }
  }

  int columns_needed(int step) const {
    int most = 0;
    for (std::size_t node = 0; node < labels_.size(); ++node) {
      if (levels_[node] < 0 || !is_leaf(tree_.nodes[node])) continue;
      most = std::max(most, step * levels_[node] + label_margin + width_of(labels_[node]) + 1);
    }
    return most;
  }

  void choose_columns() {
    const int limit = (width_ - digits_ - 4) * max_tree_percent / 100;
    step_ = columns_needed(2) <= limit ? 2 : 1;
    bullet_column_ = std::min(columns_needed(step_), limit);
    const int deepest = levels_.empty() ? 0 : std::ranges::max(levels_);
    page_ = std::max(deepest + 1, 1);
    if (step_ * deepest + 2 > limit && deepest > 0) {
      gutter_ = static_cast<int>(std::to_string(deepest).size()) + 2;
      page_ = std::max(2, (limit - gutter_) / 2);
      bullet_column_ = std::max(limit, gutter_ + page_ + 1);
    }
    continues_.resize(deepest + 2);
  }

  void write(std::string_view text, std::string_view style = {}) {
    if (text.empty()) return;
    out_ += colour_ && !style.empty() ? fmt::format("\x1B[{}m{}\x1B[0m", style, text) : std::string(text);
    column_ += width_of(text);
  }

  void end_row() {
    out_.erase(out_.find_last_not_of(' ') + 1);
    out_ += '\n';
    column_ = 0;
  }

  void write_note(const std::string& text, std::string_view style) {
    for (const std::string_view line : wrapped(text, width_)) {
      write(line, style);
      end_row();
    }
  }

  /// Starts a row with the rails before `end` that are on the page of `level`.
  void write_rails(int level, int end) {
    const int hidden = std::max(level, 0) / page_ * page_;
    std::string rails = hidden > 0 ? fmt::format("+{:<{}}", hidden, gutter_ - 1) : repeated(" ", gutter_);
    for (int rail = hidden; rail < end; ++rail)
      (rails += continues_[rail] ? "│" : " ") += repeated(" ", step_ - 1);
    write(rails, faint);
  }

  void write_node(std::size_t index) {
    const RstNode& node = tree_.nodes[index];
    const int level = levels_[index];
    const bool light = node.role == Role::satellite;
    const std::string_view dash = light ? "─" : "━";
    if (level >= 0) {
      const RstNode& parent = tree_.nodes[node.parent];
      const bool last = node.last == parent.last;
      continues_[level] = !last;
      if (column_ > 0) {
        write(light ? "┭" : "┯", faint);
      } else if (write_rails(level, level); level == 0 && node.first == parent.first) {
        write(light ? "╭" : "┍", faint);
      } else {
        write(last ? (light ? "╰" : "┕") : (light ? "├" : "┝"), faint);
      }
      write(repeated(dash, is_leaf(node) ? 1 : step_ - 1), faint);
    }
    if (is_leaf(node)) {
      write_leaf(index, dash);
    } else if (level >= 0 && (!labels_[index].empty() || (level + 1) % page_ == 0)) {
      write(light ? "╮" : "┑", faint);
      continues_[level + 1] = true;
      write_label(index, level + 2);
      end_row();
    }
  }

  /// Rows after the first have the rails before `rails`.
  void write_label(std::size_t index, int rails) {
    const std::string style = fmt::format("3{}", 1 + hue_of(tree_.nodes[index].relation));
    const int start = column_ + 1;
    for (const std::string_view line : wrapped(labels_[index], width_ - start)) {
      if (column_ >= start) {
        end_row();
        write_rails(levels_[index], rails);
      }
      write(repeated(" ", start - column_));
      write(line, style);
    }
  }

  void write_leaf(std::size_t index, std::string_view dash) {
    const RstNode& node = tree_.nodes[index];
    const int level = levels_[index];
    if (!labels_[index].empty()) {
      write_label(index, level + 1);
      if (column_ >= bullet_column_) {  // The label has taken the text's place, so that starts a row lower.
        end_row();
        write_rails(level, level + 1);
      } else {
        write(" ");
      }
    }
    write(repeated(level < 0 ? " " : dash, bullet_column_ - column_), faint);
    write(node.role == Role::satellite ? "○" : "●");
    write(fmt::format(" {:>{}}  ", node.first + 1, digits_), faint);
    const int start = column_;
    const std::string text = displayable(prose(document_, document_.edus[node.first]));
    for (const std::string_view line : wrapped(text, width_ - start)) {
      if (column_ == 0) write_rails(level, level + 1);
      write(repeated(" ", start - column_));
      write(line);
      end_row();
    }
  }

  const Document& document_;
  RstTree tree_;
  bool colour_;
  int width_;
  int digits_;
  std::vector<int> levels_;
  std::vector<std::string> labels_;
  int step_ = 2;    // Columns a level.
  int page_ = 1;    // Levels shown at once.
  int gutter_ = 0;  // Columns for the number of hidden levels.
  int bullet_column_ = 0;
  std::vector<bool> continues_;  // By level: whether its rail leads to a later node.
  std::string out_;
  int column_ = 0;
};

}  // namespace

std::string draw_tree(const Document& document, const WriteOptions& options, Losses& losses) {
  if (drs::is_drawn_as_boxes(document)) return drs::draw_boxes(document, options, losses);
  return TerminalTree(document, options, losses).draw();
}

}  // namespace danwa
