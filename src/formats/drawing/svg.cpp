#include <fmt/core.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>

#include "doc/prose.h"
#include "doc/tree.h"
#include "formats/drawing/drawing.h"
#include "formats/drawing/lettering.h"
#include "formats/drs/drs.h"

namespace danwa {
namespace {

using Pixels = std::int64_t;

constexpr Pixels edu_pitch = 164;
constexpr Pixels edu_width = 152;
constexpr Pixels level_pitch = 72;
constexpr Pixels line_pitch = 17;
constexpr Pixels page_margin = 20;
constexpr Pixels number_height = 19;  // Of a span's numbers, below its line.
constexpr Pixels arc_height = 24;
constexpr std::array<std::string_view, 6> hues = {"#b4362f", "#2c7a3f", "#96650a",
                                                  "#2b5fc0", "#9139a8", "#0b7580"};

/// In tenths of a pixel at 13 pixels. The reader's font is unknown, so these err on the wide side.
int glyph_width(char32_t point) {
  if (point < 0x80) {
    const char letter = static_cast<char>(point);
    if (std::string_view(" ijl.,;:'!|ftrI()").find(letter) != std::string_view::npos) return 44;
    if (std::string_view("mwMW@%").find(letter) != std::string_view::npos) return 125;
    return letter >= 'A' && letter <= 'Z' ? 98 : 78;
  }
  const int columns = columns_of(point);
  if (columns == 2) return point > 0x1F000 ? 170 : 132;
  return columns * (u_isUUppercase(static_cast<UChar32>(point)) ? 105 : 80);
}

class Diagram {
 public:
  Diagram(const Document& document, Losses& losses)
      : document_(document),
        tree_(tree_to_draw(document, losses)),
        children_(tree_),
        mirrored_(reads_right_to_left(document)),
        width_(2 * page_margin + edu_pitch * std::max<Pixels>(1, std::ssize(document.edus))) {
    place_nodes();
  }

  std::string draw() && {
    for (int node = 0; node < std::ssize(tree_.nodes); ++node) {
      draw_span(node);
      if (is_leaf(tree_.nodes[node])) {
        draw_text(node);
      } else {
        draw_children(node);
      }
    }
    for (const SecondaryEdge& edge : tree_.secondary_edges) draw_secondary(edge);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" direction="ltr" )"
        R"(font-family="Helvetica, Arial, 'Noto Sans', sans-serif" font-size="13" text-anchor="middle">
<title>{2}</title>
<rect width="100%" height="100%" fill="#fff"/>
<g fill="none" stroke="#55606e" stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round">
{3}</g>
<g font-size="12" stroke="#fff" stroke-width="4" stroke-linejoin="round" paint-order="stroke">
{4}</g>
<g fill="#1c2330">
{5}</g>
</svg>
)",
        width_, bottom_ + page_margin,
        markup_escaped(document_.id.empty() ? count_of_edus(document_) : displayable(document_.id)), lines_,
        labels_, texts_);
  }

 private:
  struct Point {
    Pixels x = 0;
    Pixels y = 0;
  };

  Pixels middle_of(int edu) const {
    const Pixels x = page_margin + edu * edu_pitch + edu_pitch / 2;
    return mirrored_ ? width_ - x : x;
  }

  /// A group's anchor stands above its nucleus, or midway between its outer nuclei.
  void place_nodes() {
    const Pixels top = page_margin + (tree_.secondary_edges.empty() ? 0 : 2 * arc_height);
    for (const RstNode& node : tree_.nodes) {
      anchors_.push_back(
          {middle_of(node.first), node.parent == no_parent ? top : anchors_[node.parent].y + level_pitch});
    }
    for (int node = static_cast<int>(tree_.nodes.size()) - 1; node >= 0; --node) {
      const std::vector<int> nuclei = nuclei_of(node);
      if (!nuclei.empty()) anchors_[node].x = (anchors_[nuclei.front()].x + anchors_[nuclei.back()].x) / 2;
    }
  }

  std::vector<int> nuclei_of(int node) const {
    std::vector<int> nuclei;
    std::ranges::copy_if(children_.of(node), std::back_inserter(nuclei),
                         [&](int child) { return tree_.nodes[child].role == Role::nucleus; });
    return nuclei;
  }

  void draw_label(Point at, const std::string& text, std::string_view colour) {
    labels_ += fmt::format("<text x=\"{}\" y=\"{}\" fill=\"{}\">{}</text>\n", at.x, at.y, colour,
                           markup_escaped(displayable(text)));
  }

  void draw_span(int index) {
    const RstNode& node = tree_.nodes[index];
    const Pixels left = std::min(middle_of(node.first), middle_of(node.last)) - edu_width / 2;
    lines_ += fmt::format("<path d=\"M{} {}h{}\" stroke-width=\"{}\"/>\n", left, anchors_[index].y,
                          (node.last - node.first) * edu_pitch + edu_width,
                          node.role == Role::satellite ? "1.2" : "2.4");
    draw_label({anchors_[index].x, anchors_[index].y + 15}, range_of(node), "#66707d");
  }

  void draw_text(int index) {
    const int edu = tree_.nodes[index].first;
    const std::string text = displayable(prose(document_, document_.edus[edu]));
    const auto [x, top] = anchors_[index];
    texts_ +=
        fmt::format("<text id=\"edu-{}\"{}>", edu + 1, is_right_to_left(text) ? " direction=\"rtl\"" : "");
    Pixels y = top + number_height - 2;
    for (const std::string_view line : wrapped(text, 10 * edu_width, glyph_width)) {
      // The space keeps words apart when the text is searched or copied.
      texts_ += fmt::format(R"(<tspan x="{}" y="{}">{}</tspan> )", x, y += line_pitch, markup_escaped(line));
    }
    texts_ += "</text>\n";
    bottom_ = std::max(bottom_, y);
  }

  void draw_children(int parent) {
    const std::vector<int> nuclei = nuclei_of(parent);
    const Point apex{anchors_[parent].x, anchors_[parent].y + number_height};
    const auto relation_of = [&](int node) -> const std::string& { return tree_.nodes[node].relation; };
    // Nuclei that stand far apart each bear the name, as they do not fit one screen.
    const bool one_name = std::ranges::all_of(nuclei, [&](int node) {
      return relation_of(node) == relation_of(nuclei.front()) &&
             std::abs(anchors_[node].x - apex.x) <= 3 * edu_pitch;
    });
    for (const int child : children_.of(parent)) {
      const Point to = anchors_[child];
      const std::string_view hue = hues[hue_of(relation_of(child))];
      if (tree_.nodes[child].role == Role::satellite) {
        draw_arc(to, {apex.x, to.y}, relation_of(child));
      } else if (!is_member(tree_.nodes[child])) {
        lines_ += fmt::format("<path d=\"M{} {}V{}\"/>\n", apex.x, apex.y, to.y);
      } else {
        lines_ += fmt::format("<path d=\"M{} {}L{} {}\" stroke=\"{}\"/>\n", apex.x, apex.y, to.x, to.y, hue);
        if (!one_name || child == nuclei.front()) {
          draw_label({one_name ? apex.x : to.x, to.y - 8}, relation_of(child), hue);
        }
      }
    }
  }

  /// A long arc is flat on top and has its name by the satellite, where a reader looks for it.
  void draw_arc(Point from, Point to, const std::string& relation) {
    const Pixels way = to.x > from.x ? 1 : -1;
    const Pixels end = to.x - 7 * way;
    const Pixels bend = way * std::min(std::abs(end - from.x), edu_pitch) / 2;
    const Pixels top = from.y - arc_height;
    const std::string_view hue = hues[hue_of(relation)];
    lines_ += fmt::format("<path d=\"M{0} {1}Q{0} {2} {3} {2}H{4}Q{5} {2} {5} {6}\" stroke=\"{7}\"/>\n",
                          from.x, from.y, top, from.x + bend, end - bend, end, from.y - 3, hue);
    draw_arrowhead({end, from.y - 2}, way, hue);
    draw_label({from.x + bend - 4 * way, top - 5}, relation, hue);
  }

  /// It points down and a little toward `way`.
  void draw_arrowhead(Point tip, Pixels way, std::string_view colour) {
    lines_ += fmt::format("<path d=\"M{} {}l{} -4 {} -4z\" fill=\"{}\" stroke=\"none\"/>\n", tip.x + way,
                          tip.y + 1, -9 * way, 7 * way, colour);
  }

  void draw_secondary(const SecondaryEdge& edge) {
    constexpr std::string_view colour = "#c2570c";
    const Pixels way = anchors_[edge.target].x > anchors_[edge.source].x ? 1 : -1;
    const Point from{anchors_[edge.source].x - 30 * way, anchors_[edge.source].y};
    const Point to{anchors_[edge.target].x + 30 * way, anchors_[edge.target].y - 2};
    const Pixels top = std::min(from.y, to.y) - 2 * arc_height + 2;
    const Pixels middle = (from.x + to.x) / 2;
    lines_ += fmt::format(
        "<path d=\"M{0} {1}Q{0} {2} {3} {2}Q{4} {2} {4} {5}\" stroke=\"{6}\" stroke-dasharray=\"5 4\"/>\n",
        from.x, from.y, top, middle, to.x, to.y, colour);
    draw_arrowhead(to, way, colour);
    draw_label({middle, top - 4}, edge.relation, colour);
  }

  const Document& document_;
  RstTree tree_;
  Children children_;
  bool mirrored_;
  Pixels width_;
  Pixels bottom_ = page_margin;
  std::vector<Point> anchors_;
  std::string lines_;
  std::string labels_;
  std::string texts_;
};

}  // namespace

std::string draw_svg(const Document& document, const WriteOptions& options, Losses& losses) {
  if (drs::is_drawn_as_boxes(document)) return drs::draw_boxes_svg(document, options, losses);
  return Diagram(document, losses).draw();
}

}  // namespace danwa
