#include "danwa/summary.h"

#include "base/characters.h"
#include "doc/tree.h"
#include "support/parsed.h"
#include "support/support.h"

namespace danwa::testing {
namespace {

Document bridge() {
  return parsed({"The bridge,", "which is old,", "will close", "because it sways."},
                {{{0, 3, 4}, {Nuclearity::ns, "cause"}},
                 {{0, 2, 3}, {Nuclearity::nn, "same-unit"}},
                 {{0, 1, 2}, {Nuclearity::ns, "elaboration"}}});
}

TEST(Summary, GrowsFromTheTopNucleus) {
  EXPECT_EQ(summarize(bridge(), {3}), Summary());
  EXPECT_EQ(summarize(bridge(), {6}), (Summary{{0, 2}, "The bridge, will close"}));
  EXPECT_EQ(summarize(bridge(), {7}).text, "The bridge, will close because it sways.");
  EXPECT_EQ(summarize(bridge(), {10}).text, bridge().text);
  EXPECT_EQ(summarize({}), Summary());
}

TEST(Summary, IsWrittenWithSalience) {
  EXPECT_EQ(write_summary(bridge(), {{2}, "will close"}),
            R"({"id": "", "text": "will close", "edus": [{"index": 2, "start": 26, "end": 36}], )"
            R"("salience": [1, 0.5, 1, 0.5]})"
            "\n");
}

TEST(Summary, KeepsNucleiAndSameUnits) {
  std::mt19937 random(5);
  for (int round = 0; round < 500; ++round) {
    std::vector<std::string> edus(1 + random() % 25);
    for (std::string& edu : edus) edu = std::string(1 + random() % 6, 'a') + (random() % 2 ? " b c" : "");
    const Document document = parsed(edus, random_splits(static_cast<int>(edus.size()), random));
    const int limit = 1 + static_cast<int>(random() % 30);
    const Summary summary = summarize(document, {limit});
    ASSERT_LE(count_words(summary.text), limit);
    const auto has = [&](int edu) { return std::ranges::binary_search(summary.edus, edu); };
    const std::vector<int> heads = heads_of(document.rst);
    for (std::size_t index = 1; index < heads.size(); ++index) {
      const RstNode& node = document.rst.nodes[index];
      ASSERT_TRUE(node.role != Role::satellite || !has(heads[index]) || has(heads[node.parent]));
      ASSERT_TRUE(node.relation != "Same-Unit" || has(heads[index]) == has(heads[node.parent]));
    }
  }
}

}  // namespace
}  // namespace danwa::testing
