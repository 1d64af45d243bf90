#include "nn/windows.h"

#include "support/support.h"

namespace danwa::nn {
namespace {

TEST(Windows, OwnEveryTokenOnceWithContextOnBothSides) {
  EXPECT_TRUE(windows_over(0, 30, 4).empty());
  for (int tokens = 1; tokens < 400; ++tokens) {
    const std::vector<Window> windows = windows_over(tokens, 30, 4);
    EXPECT_EQ(windows.size(), tokens <= 30 ? 1 : (tokens - 8 + 21) / 22);
    int owned = 0;
    for (const Window& window : windows) {
      ASSERT_EQ(window.own_start, owned);
      ASSERT_GT(window.own_end, owned);
      ASSERT_EQ(window.size, windows[0].size);
      ASSERT_LE(window.size, 30);
      ASSERT_LE(window.start + window.size, tokens);
      ASSERT_GE(window.own_start - window.start, owned == 0 ? 0 : 4);
      owned = window.own_end;
      ASSERT_GE(window.start + window.size - owned, owned == tokens ? 0 : 4);
    }
    EXPECT_EQ(owned, tokens);
  }
}

}  // namespace
}  // namespace danwa::nn
