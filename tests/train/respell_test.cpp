#include "train/respell.h"

#include "support/support.h"

namespace danwa::train {
namespace {

TEST(Respell, KeepsEachEduOverItsOwnCharacters) {
  const Document gold{
      .text = "İt's 3.5 (RAIN), so—go.", .paragraphs = {{{0, 26}}}, .edus = {{0, 17}, {18, 26}}};
  const Document lower = lower_cased(gold);
  EXPECT_EQ(lower.slice(lower.edus[0]), "it's 3.5 (rain),");
  EXPECT_EQ(lower.slice(lower.edus[1]), "so—go.");
  const Document spaced = with_spaced_punctuation(gold);
  EXPECT_EQ(spaced.slice(spaced.edus[0]), "İt 's 3.5  ( RAIN )  ,");
  EXPECT_EQ(spaced.slice(spaced.edus[1]), "so — go .");
  EXPECT_EQ(spaced.paragraphs[0].span.end, spaced.edus[1].end);
}

TEST(Respell, DetokenisesPunctuationAndIdeographs) {
  EXPECT_EQ(detokenised({.text = "Er sagte : \" Ja ( oft ) \" - \" nie \" ."}).text,
            "Er sagte: \"Ja (oft)\" - \"nie\".");
  const Document chinese = detokenised({.text = "下雨 了 ， 我们 走 了 3 天", .edus = {{0, 14}, {15, 35}}});
  EXPECT_EQ(chinese.slice(chinese.edus[0]), "下雨了，");
  EXPECT_EQ(chinese.slice(chinese.edus[1]), "我们走了3天");
}

}  // namespace
}  // namespace danwa::train
