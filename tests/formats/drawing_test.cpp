#include <pugixml.hpp>
#include <random>

#include "danwa/formats.h"
#include "doc/splits.h"
#include "formats/drawing/lettering.h"
#include "support/support.h"

namespace danwa::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Document with_edus(const std::vector<std::string>& edus, std::vector<LabelledSplit> splits = {}) {
  Document document;
  for (const std::string& edu : edus) {
    document.edus.push_back({document.text.size(), document.text.size() + edu.size()});
    document.text += edu + ' ';
  }
  if (!splits.empty()) document.rst = tree_of(std::move(splits), static_cast<int>(edus.size()));
  return document;
}

Document bridge_story() {
  return with_edus(
      {"The council voted", "to close the bridge,", "as engineers said", "that it is <unsafe> & old."},
      {{{0, 2, 4}, {Nuclearity::ns, "cause"}},
       {{0, 1, 2}, {Nuclearity::ns, "purpose"}},
       {{2, 3, 4}, {Nuclearity::sn, "attribution"}}});
}

/// `cut_of(start, end)` splits each node.
template <class CutOf>
Document shaped(int size, const std::string& edu, CutOf cut_of) {
  std::vector<LabelledSplit> splits;
  for (std::vector<std::pair<int, int>> open = {{0, size}}; !open.empty();) {
    const auto [start, end] = open.back();
    open.pop_back();
    if (end - start < 2) continue;
    const int cut = cut_of(start, end);
    splits.push_back({{start, cut, end}, {static_cast<Nuclearity>(cut % 3), "organization-preparation"}});
    open.insert(open.end(), {{start, cut}, {cut, end}});
  }
  return with_edus(std::vector(size, edu), splits);
}

std::string drawn(const Document& document, const std::string& format = "tree", int width = 100) {
  return write_document(document, {.format = format, .width = width});
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

int widest_row(std::string_view text) {
  int widest = 0;
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(end + 1)) {
    end = text.find('\n');
    widest = std::max(widest, width_of(text.substr(0, end)));
  }
  return widest;
}

TEST(Lettering, MeasuresAndWrapsByDisplayWidth) {
  EXPECT_EQ(width_of("a雨😀e\u0301❤\uFE0F"), 8);
  EXPECT_THAT(wrapped("one two three", 7), ElementsAre("one two", "three"));
  EXPECT_THAT(wrapped("abe\u0301cd 雨天雨", 3), ElementsAre("abe\u0301", "cd", "雨", "天", "雨"));
  EXPECT_THAT(wrapped("", 3), ElementsAre(""));
}

TEST(TerminalTree, ShowsNucleiRelationsAndText) {
  EXPECT_EQ(drawn(bridge_story(), "tree", 60), R"(4 EDUs · ● nucleus · ○ satellite, pointing to its nucleus
┍━┯━━━━━━━━━━━━━━━━━● 1  The council voted
│ ╰─ ↑ purpose ─────○ 2  to close the bridge,
╰─╮ ↑ cause
  ├─ ↓ attribution ─○ 3  as engineers said
  ┕━━━━━━━━━━━━━━━━━● 4  that it is <unsafe> & old.

)");
}

TEST(TerminalTree, NeedsNoTree) {
  EXPECT_EQ(drawn({}), "no EDUs\n\n");
  EXPECT_EQ(drawn(with_edus({"Hello."})), "1 EDU\n● 1  Hello.\n\n");
  EXPECT_EQ(drawn(with_edus({"One,", "two."})), "2 EDUs\n● 1  One,\n● 2  two.\n\n");
}

TEST(TerminalTree, FitsAnyWidthAndLosesNoText) {
  std::mt19937 random(1);
  const auto anywhere = [&](int start, int end) {
    return start + 1 + static_cast<int>(random() % (end - start - 1));
  };
  const auto first = [](int start, int /*end*/) { return start + 1; };
  const auto last = [](int /*start*/, int end) { return end - 1; };
  const std::string edu = "雨天雨天雨天 😀😀 xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx";
  for (const Document& document :
       {shaped(120, edu, anywhere), shaped(120, edu, first), shaped(120, edu, last)}) {
    for (int width = 20; width <= 130; width += 11) {
      const std::string picture = drawn(document, "tree", width);
      EXPECT_LE(widest_row(picture), width);
      EXPECT_EQ(occurrences(picture, "x"), 120 * 30);
      EXPECT_EQ(occurrences(picture, "雨") + occurrences(picture, "😀"), 120 * 5);
    }
  }
}

TEST(Drawings, AreLinearInSizeForTheDeepestTree) {
  const Document document = shaped(30000, "word", [](int start, int /*end*/) { return start + 1; });
  EXPECT_LT(drawn(document).size(), 30000 * 400);
  EXPECT_LT(drawn(document, "svg").size(), 30000 * 900);
}

TEST(Drawings, ShowControlCharactersAndObeyNone) {
  Document document =
      with_edus({"a\x1B[2J\u009B\u202Eb", "\"</svg><script>"}, {{{0, 1, 2}, {Nuclearity::ns, "<i>\a"}}});
  document.id = "</title>\x1B";
  for (const char* format : {"tree", "svg", "html"}) {
    const std::string picture = drawn(document, format);
    EXPECT_THAT(picture, HasSubstr("a␛[2J\uFFFDb"));
    EXPECT_EQ(picture.find_first_of("\x1B\a"), std::string::npos);
  }
  EXPECT_THAT(drawn(document, "html"), Not(HasSubstr("<script")));
  pugi::xml_document svg;
  ASSERT_TRUE(svg.load_string(drawn(document, "svg").c_str()));
  EXPECT_STREQ(svg.select_node("//title").node().child_value(), "</title>␛");
  EXPECT_STREQ(svg.select_node("//text[@id='edu-2']/tspan").node().child_value(), "\"</svg><script>");
  EXPECT_TRUE(svg.select_node("//text[.='<i>␇']"));
}

TEST(Svg, RunsInTheDirectionOfTheText) {
  const auto x_of = [](const Document& document, const char* query) {
    pugi::xml_document svg;
    svg.load_string(drawn(document, "svg").c_str());
    return svg.select_node(query).node().attribute("x").as_int();
  };
  const char* one = "//text[@id='edu-1']/tspan";
  const char* two = "//text[@id='edu-2']/tspan";
  EXPECT_LT(x_of(bridge_story(), one), x_of(bridge_story(), two));
  const Document persian = with_edus({"باران آمد،", "پس رفتیم."});
  EXPECT_GT(x_of(persian, one), x_of(persian, two));
}

TEST(Drawings, ShowManyNucleiSeveralRootsAndSecondaryEdges) {
  Document document = with_edus({"Title", "Rinse,", "soak,", "steam."});
  document.rst.nodes = {{0, 0}, {1, 3}};
  for (int edu = 1; edu <= 3; ++edu) document.rst.nodes.push_back({edu, edu, 1, Role::nucleus, "sequence"});
  document.rst.secondary_edges = {{4, 3, "result"}};
  document.rst.signals = {{2, false, "dm", "dm"}, {3, false, "dm", "dm"}};
  EXPECT_THAT(drawn(document), HasSubstr(R"(
             ● 1  Title
┍━ sequence ━● 2  Rinse,
┝━ sequence ━● 3  soak,
┕━ sequence ━● 4  steam.
also 4 → 3: result
)"));
  std::vector<std::string> losses;
  const std::string svg = write_document(document, {.format = "svg"}, &losses);
  EXPECT_THAT(losses, ElementsAre("2 signals"));
  EXPECT_THAT((std::vector{occurrences(svg, ">sequence<"), occurrences(svg, ">2–4<"),
                           occurrences(svg, ">result<"), occurrences(svg, "stroke-dasharray")}),
              ElementsAre(1, 1, 1, 1));
}

}  // namespace
}  // namespace danwa::testing
