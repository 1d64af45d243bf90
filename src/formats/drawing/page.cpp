#include <fmt/core.h>

#include "doc/prose.h"
#include "formats/drawing/drawing.h"
#include "formats/drawing/lettering.h"

namespace danwa {
namespace {

constexpr std::string_view page_style = R"(
body { margin: 0; height: 100vh; display: flex; flex-direction: column; background: #fff; color: #1c2330;
       font: 16px/1.6 system-ui, sans-serif; }
header { padding: 10px 20px; border-bottom: 1px solid #dde1e7; color: #66707d; font-size: 14px; }
h1 { display: inline; margin-right: 12px; color: #1c2330; font-size: 18px; }
figure { flex: 0 1 auto; min-height: 0; margin: 0; overflow: auto; }
label { float: right; }
svg { display: block; }
header:has(:checked) + figure svg { zoom: 0.5; }
svg :target { fill: #2b5fc0; font-weight: bold; scroll-margin: 25vh 40vw; }
article { flex: 1 0 26vh; padding: 0 20px; overflow: auto; border-top: 1px solid #dde1e7; background: #f8f9fb; }
p { max-width: 52em; margin: 12px auto; overflow-wrap: anywhere; }
a { unicode-bidi: isolate; color: inherit; text-decoration: none; }
a:hover, a:focus { background: #dfe9fb; }
sup { margin-inline-end: 3px; color: #2b5fc0; font-size: 11px; line-height: 0; user-select: none; }
)";

/// The EDUs by paragraph, each a link to its place in the diagram.
std::string linked_text(const Document& document) {
  std::string html;
  auto paragraph = document.paragraphs.begin();
  for (std::size_t edu = 0; edu < document.edus.size(); ++edu) {
    bool fresh = false;
    for (; paragraph != document.paragraphs.end() && paragraph->span.end <= document.edus[edu].start;
         ++paragraph) {
      fresh = true;
    }
    if (fresh && edu > 0) html += "</p>\n<p dir=\"auto\">";
    html += fmt::format("<a href=\"#edu-{0}\"><sup>{0}</sup>{1}</a>\n", edu + 1,
                        markup_escaped(displayable(prose(document, document.edus[edu]))));
  }
  return html;
}

}  // namespace

std::string draw_html(const Document& document, const WriteOptions& options, Losses& losses) {
  return fmt::format(R"(<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<header><label><input type="checkbox"> Zoom out</label><h1><bdi>{0}</bdi></h1> {2}.
Each arrow leads from a satellite to its nucleus. Click the text to find it in the diagram.</header>
<figure dir="{3}" tabindex="0" aria-label="RST diagram">
{4}</figure>
<article><p dir="auto">{5}</p></article>
</body>
</html>
)",
                     document.id.empty() ? "RST tree" : markup_escaped(displayable(document.id)), page_style,
                     count_of_edus(document), reads_right_to_left(document) ? "rtl" : "ltr",
                     draw_svg(document, options, losses), linked_text(document));
}

}  // namespace danwa
