#include "formats/text/blocks.h"

namespace danwa::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* tides_markdown = R"(---
title: Tides
---
# The *tides* #

Neaps
-----
[chart]: http://example.org/chart "chart"
chart
in hand

> Wait
> here.
> - # not a section

1. [x] moor
2. rest,
   then eat

```sh
ls > out

```

    indented

Times follow
| day | a \| b |
|-----|--------|
| -   | `6`    |

[![badge](b.png)](http://example.org)

<!-- unseen -->
<p align="center">The <b>end</b></p>
)";

const Blocks tides_blocks = {"heading1: The tides",
                             "heading2: Neaps",
                             "chart in hand",
                             "quote: Wait here.",
                             "list_item: not a section",
                             "list_item: moor",
                             "list_item: rest, then eat",
                             "code: ls > out",
                             "code: indented",
                             "Times follow",
                             "table: day a | b - 6",
                             "The end"};

TEST(Markdown, FindsBlocksWithAnyLineEnds) {
  EXPECT_EQ(blocks_of(tides_markdown, "a.md"), tides_blocks);
  std::string windows;
  for (const char byte : std::string(tides_markdown)) windows += byte == '\n' ? "\r\n" : std::string(1, byte);
  EXPECT_EQ(blocks_of(windows, "a.md"), tides_blocks);
}

TEST(Markdown, PointsIntoTheSource) {
  EXPECT_EQ(
      sources_of(tides_markdown, "a.md"),
      (Blocks{"# The *tides*", "Neaps", "chart\nin hand", "> Wait\n> here.", "> - # not a section",
              "1. [x] moor", "2. rest,\n   then eat", "```sh\nls > out\n\n```", "indented", "Times follow",
              "| day | a \\| b |\n|-----|--------|\n| -   | `6`    |", "The <b>end</b>"}));
  EXPECT_EQ(read_checked("**a** [b](b) b&amp;", "a.md").markup,
            (std::vector<Markup>{{{0, 2}}, {{3, 5}}, {{6, 7}}, {{8, 12}}, {{14, 19}, "&"}}));
}

TEST(Markdown, KeepsInlineMarkupOutOfTheProse) {
  const auto read = [](const std::string& text) { return blocks_of(text + "\n\n[r]: x", "a.md").at(0); };
  EXPECT_EQ(read(R"x([a *b*](http://x/(c) "t)") c ![alt](p) <http://a.b> [d][r] [r](no link))x"),
            "a b c http://a.b d r(no link)");
  EXPECT_EQ(read(R"(&amp;amp; &copy; AT&T &no; \* \\ \a `` a`b `` ***c*** 2 * 3 a_b)"),
            R"(&amp; © AT&T &no; * \ \a a`b c 2 * 3 a_b)");
  EXPECT_EQ(read("a<br>b <i t=\"x>y\">c</i> ~~d~~ e[^1]\\\nf &NotEqualTilde; &lt;"),
            "a b c d e f \u2242\u0338 <");
  EXPECT_EQ(blocks_of("[^1]: First note.\n[^2]: Second note.", "a.md"),
            (Blocks{"First note.", "Second note."}));
  EXPECT_EQ(blocks_of("---\n\nNot front: matter\n\n---\n", "a.md"), Blocks{"Not front: matter"});
}

TEST(Markdown, DropsBlocksWithoutText) {
  EXPECT_EQ(blocks_of("#\n\n-\n\n```\n```\n\n![a](b)\n\nc", "a.md"), Blocks{"c"});
}

TEST(Markdown, RefusesWhatWouldTakeQuadraticTime) {
  EXPECT_EQ(blocks_of(times(100, "> ") + "deep", "a.md"), Blocks{"quote: deep"});
  EXPECT_THAT(refusal_of("\n" + times(101, "- ") + "deep", "a.md"),
              HasSubstr("a.md:2: past the limit of 100 quotes"));
  EXPECT_THAT(refusal_of(times(1001, "![[]()\n"), "a.md"),
              HasSubstr("a.md:1001: past the limit of 1000 images"));
  const std::string address(40'000, 'x');
  for (const std::string& definition : {address, "<a " + address + ">", "a\n'b\n" + address + "'"}) {
    EXPECT_THAT(refusal_of("[É b]: " + definition + "\n\n" + times(10'000, "[é  B] "), "a.md"),
                HasSubstr("256 MiB of link definitions"));
    EXPECT_EQ(blocks_of("[a]: " + definition + "\n\n[a] " + times(10'000, "[b] "), "a.md").size(), 1);
  }
  EXPECT_EQ(blocks_of(times(1001, "- a ![b](c)\n"), "a.md").size(), 1001);
  EXPECT_THAT(refusal_of(times(900, "a|") + "\n" + times(900, "-|") + times(200, "\nb"), "a.md"),
              HasSubstr("cells missing"));
}

TEST(Html, ReadsWhatABrowserShows) {
  EXPECT_EQ(blocks_of(R"(<!DOCTYPE html><html><head><meta charset="latin1"><title>T</title><style>p{}</style>
<script>if (a<b) write("<p>no</p>")</script></head><body>Loose <i>text</i><H2 id="Tid">Tidés</H2>
<p>a &amp; b&nbsp;c &no; d < e <b>f</b>g<br>h<br> <br>i<!-- c -->j</span>s &#146;
<p><img alt="no"><span hidden>no</span><svg><text>no</text></svg><![if x]>k<![endif]>
<ul><li>l<li><p>m</ul><blockquote><p>n</blockquote><pre>o
  <b>p</b></pre><table><tr><td>1<td><p>2</table></body></html>q)",
                      "a.html"),
            (Blocks{"Loose text", "heading2: Tidés", "a & b c &no; d < e fg h", "ijs ’", "k", "list_item: l",
                    "list_item: m", "quote: n", "code: o p", "table: 1 2", "q"}));
}

TEST(Html, PointsIntoTheSource) {
  const std::string page = "<p class=a>a</p>\n<div><a href='b c'>b</a> c</div>";
  EXPECT_EQ(sources_of(page, "a.htm"), (Blocks{"a", "<a href='b c'>b</a> c"}));
  const Document document = read_checked(page, "a.htm");
  EXPECT_EQ(prose(document, {0, page.size()}), "a b c");
  EXPECT_EQ(blocks_of("", "a.htm"), Blocks{});
}

TEST(Html, ReadsALayoutTableAsProse) {
  EXPECT_EQ(blocks_of("<table><tr><td><h1>A</h1>b<td><table><tr><td>1<td>2</table></table>", "a.html"),
            (Blocks{"heading1: A", "b", "table: 1 2"}));
}

TEST(Html, HasLimits) {
  EXPECT_EQ(blocks_of(times(4000, "<div>") + "deep", "a.html"), Blocks{"deep"});
  EXPECT_THAT(refusal_of("\n" + times(6000, "<div>"), "a.html"),
              HasSubstr("a.html:2: elements nested deeper"));
  EXPECT_THAT(refusal_of("<a" + times(6000, " b") + ">", "a.html"),
              HasSubstr("a.html:1: a tag with more attributes"));
}

}  // namespace
}  // namespace danwa::testing
