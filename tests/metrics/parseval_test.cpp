#include "metrics/parseval.h"

#include "danwa/evaluate.h"
#include "support/parsed.h"
#include "support/support.h"

namespace danwa::testing {
namespace {

TEST(Parseval, MatchesBracketsByCharacters) {
  const Document gold = parsed({"a ,", "b", "c ."}, right_branching(3));
  const Document predicted = parsed({"a", ",", "b", "c."}, {{{0, 2, 4}, {Nuclearity::sn, "elaboration"}},
                                                            {{0, 1, 2}, {Nuclearity::nn, "joint"}},
                                                            {{2, 3, 4}, {Nuclearity::ns, "elaboration"}}});
  ParsevalCounts counts = parseval(gold, predicted);
  EXPECT_EQ(counts, (ParsevalCounts{{{2, 2, 3}, {1, 2, 3}, {2, 2, 3}, {1, 2, 3}}, {2, 2, 3}}));
  counts += parseval(gold, gold);
  EXPECT_EQ(counts.full, (Counts{3, 4, 5}));
  EXPECT_EQ(counts.segmentation, (Counts{4, 4, 5}));
}

TEST(Parseval, ReadsThroughMarkup) {
  Document marked = parsed({"**a**", "&amp;"}, right_branching(2));
  marked.markup = {{{0, 2}}, {{3, 5}}, {{6, 11}, "&"}};
  EXPECT_EQ(parseval(parsed({"a", "&"}, right_branching(2)), marked).full, (Counts{1, 1, 1}));
}

TEST(Parseval, CountsNothingInEmptyDocuments) { EXPECT_EQ(parseval({}, {}), ParsevalCounts()); }

TEST(Evaluate, ScoresATreeDeeperThanTheCallStack) {
  const Document deep = parsed(std::vector<std::string>(100'000, "a"), right_branching(100'000));
  EXPECT_THAT(
      evaluate_rst({deep}, {deep}, {.agreement = true}),
      ::testing::HasSubstr(R"("full": {"precision": 100, "recall": 100, "f1": 100, "matched": 99999)"));
}

}  // namespace
}  // namespace danwa::testing
