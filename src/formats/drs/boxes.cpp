#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "danwa/error.h"
#include "formats/drawing/lettering.h"
#include "formats/drs/common.h"
#include "formats/drs/drs.h"
#include "formats/drs/layout.h"

namespace danwa::drs {
namespace {

std::string stroke(int columns) {
  std::string line;
  for (; columns > 0; --columns) line += "─";
  return line;
}

std::string grid_text(const Layout& layout) {
  // Every row of a box is as wide as its longest line.
  constexpr std::int64_t most_cells = 50'000'000;
  if (std::int64_t{layout.width} * layout.height > most_cells) {
    throw LimitError(
        "a drawing of a DRS would have over 50 million characters; write it with --to svg or clf");
  }
  std::vector<std::vector<std::pair<int, std::string>>> rows(layout.height);
  for (const Layout::Line& line : layout.lines) rows[line.top].emplace_back(line.left, line.text);
  for (const auto& [left, top, width, height, rule, title] : layout.frames) {
    rows[top].emplace_back(left, fmt::format("┌─ {} {}┐", title, stroke(width - 5 - width_of(title))));
    rows[top + rule].emplace_back(left, "├" + stroke(width - 2) + "┤");
    rows[top + height - 1].emplace_back(left, "└" + stroke(width - 2) + "┘");
    for (int row = top + 1; row < top + height - 1; ++row) {
      if (row == top + rule) continue;
      rows[row].emplace_back(left, "│");
      rows[row].emplace_back(left + width - 1, "│");
    }
  }
  std::string text;
  for (auto& pieces : rows) {
    std::ranges::sort(pieces);
    int column = 0;
    for (const auto& [left, piece] : pieces) {
      text.append(std::max(0, left - column), ' ') += piece;
      column = left + width_of(piece);
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string draw_boxes(const Document& document, const WriteOptions& options, Losses& losses) {
  lose_other_layers(document, losses);
  std::string text;
  for (const Drs& drs : document.drs) (text += grid_text(layout_of(document, drs, options.width))) += '\n';
  return text;
}

std::string draw_boxes_svg(const Document& document, const WriteOptions& /*options*/, Losses& losses) {
  lose_other_layers(document, losses);
  // In pixels. A monospaced letter of 13 pixels is just under 8 wide.
  constexpr std::int64_t across = 8;
  constexpr std::int64_t down = 18;
  constexpr std::int64_t margin = 16;
  constexpr int columns = 120;
  std::string frames;
  std::string texts;
  std::int64_t above = margin;
  int widest = 0;
  for (const Drs& drs : document.drs) {
    const Layout layout = layout_of(document, drs, columns);
    const auto write = [&](int left, int top, const std::string& text, std::string_view style) {
      texts += fmt::format("<text x=\"{}\" y=\"{}\"{}>{}</text>\n", margin + across * left,
                           above + down * top + 13, style, markup_escaped(text));
    };
    for (const Layout::Line& line : layout.lines) write(line.left, line.top, line.text, "");
    for (const auto& [left, top, width, height, rule, title] : layout.frames) {
      // The upper edge leaves a gap for the title.
      const std::int64_t x = margin + across * left + across / 2;
      const std::int64_t y = above + down * top + down / 2;
      frames += fmt::format("<path d=\"M{0} {1}H{2}v{3}h{4}V{1}H{5}M{2} {6}h{4}\"/>\n", x + 2 * across, y, x,
                            down * (height - 1), across * (width - 1), x + across * (width_of(title) + 3),
                            y + down * rule);
      write(left + 3, top, title, R"( fill="#2b5fc0")");
    }
    above += down * (layout.height + 1);
    widest = std::max(widest, layout.width);
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" direction="ltr" )"
      R"(font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="13">
<title>{2}</title>
<rect width="100%" height="100%" fill="#fff"/>
<g fill="none" stroke="#55606e" stroke-width="1.2">
{3}</g>
<g fill="#1c2330">
{4}</g>
</svg>
)",
      2 * margin + across * widest, above, markup_escaped(displayable(document.id)), frames, texts);
}

}  // namespace danwa::drs
