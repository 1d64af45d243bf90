#include "danwa/parser.h"

#include "support/support.h"

namespace danwa {
namespace {

TEST(Parser, ADocumentFilledInByHandIsParsedOrRefused) {
  const Parser parser;
  Document bare{.text = "It rained, so we left.\n\nNobody minded."};
  parser.parse(bare);
  EXPECT_EQ(bare.paragraphs.size(), 2);
  EXPECT_TRUE(bare == parser.parse(bare.text));

  bare.edus = {{0, 10}, {11, 99}};
  EXPECT_THAT(testing::message_of<InputError>([&] { parser.parse(bare); }), ::testing::HasSubstr("EDU"));
  Document broken{.text = "\xFF"};
  EXPECT_THAT(testing::message_of<InputError>([&] { parser.segment(broken); }),
              ::testing::HasSubstr("UTF-8"));
}

}  // namespace
}  // namespace danwa
