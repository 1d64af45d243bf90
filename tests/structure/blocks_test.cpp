#include "structure/blocks.h"

#include "support/support.h"

namespace danwa {
namespace {

TEST(Blocks, ASectionRunsToTheNextHeadingOfItsLevelOrAbove) {
  Document document;
  for (const int level : {0, 1, 0, 3, 0, 2, 0, 1, 0}) {
    const Span span{10 * document.paragraphs.size(), 10 * document.paragraphs.size() + 8};
    document.paragraphs.push_back({span, level > 0 ? BlockKind::heading : BlockKind::prose, level});
    document.edus.push_back({span.start, span.start + 4});
    if (level == 2) document.edus.push_back({span.start + 5, span.end});
  }
  EXPECT_THAT(section_depths(document), ::testing::ElementsAre(0, 0, 1, 1, 2, 1, 2, 2, 0, 1, 0));
}

TEST(Blocks, AreWithinTheLimitEndWhereChosenAndCrossNoSection) {
  std::vector<int> depths(1001, 1);
  depths[0] = depths[30] = depths[1000] = 0;
  Threads threads(2);
  const auto multiple_of_five = [](std::span<const int> cuts) {
    return *std::ranges::find_if(cuts, [](int cut) { return cut % 5 == 0; });
  };
  const std::vector<int> bounds = block_bounds(depths, 50, multiple_of_five, threads);
  EXPECT_EQ(bounds.front(), 0);
  EXPECT_EQ(bounds[1], 30);
  EXPECT_EQ(bounds.back(), 1000);
  for (std::size_t i = 1; i < bounds.size(); ++i) {
    EXPECT_THAT(bounds[i] - bounds[i - 1], ::testing::AllOf(::testing::Ge(15), ::testing::Le(50)));
    EXPECT_EQ(bounds[i] % 5, 0);
  }
}

}  // namespace
}  // namespace danwa
