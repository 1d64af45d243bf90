#include "base/unicode.h"

#include "support/support.h"

namespace danwa {
namespace {

TEST(Unicode, SpacesIncludeNoBreakOnesButNotZeroWidthOnes) {
  EXPECT_EQ(single_spaced("\u3000 a\u00A0\tb\u200Bc\r\n"), "a b\u200Bc");
  EXPECT_EQ(trim("\u2003é \u00A0"), "é");
  EXPECT_EQ(trim(" \n"), "");
}

TEST(Unicode, TheIndexMapsEveryCharacterBothWays) {
  std::string text;
  std::vector<std::size_t> starts;
  for (int i = 0; i < 300; ++i) {
    starts.push_back(text.size());
    append_code_point(text, i >= 100 && i < 250 ? U'a' : U"aé談😀"[i * i % 7 % 4]);
  }
  starts.push_back(text.size());
  const CodePointIndex index(text);
  EXPECT_EQ(index.size(), 300);
  for (std::size_t point = 0; point < starts.size(); ++point) {
    EXPECT_EQ(index.byte_at(point), starts[point]);
    EXPECT_EQ(index.point_at(starts[point]), point);
  }
}

}  // namespace
}  // namespace danwa
