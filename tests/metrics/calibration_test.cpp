#include "metrics/calibration.h"

#include <random>

#include "doc/splits.h"
#include "support/support.h"

namespace danwa {
namespace {

TEST(Calibration, TheErrorIsTheWeightedGapOfEachBin) {
  const std::vector<Confidence> cases = {{0.95F, true}, {0.95F, false}, {1, true}, {0.2F, true}};
  EXPECT_NEAR(expected_calibration_error(cases), (0.9 + 0.8) / 4, 1e-6);
}

TEST(Calibration, AFitRecoversTheLineThatMadeTheCases) {
  const Calibration truth{0.5, -0.7};
  std::mt19937 engine(0);
  std::uniform_real_distribution<float> draw;
  std::vector<Confidence> cases(10000);
  for (Confidence& one : cases) {
    one.probability = draw(engine);
    one.right = draw(engine) < truth(one.probability);
  }
  const Calibration fitted = Calibration::fit(cases);
  EXPECT_NEAR(fitted.slope, truth.slope, 0.05);
  EXPECT_NEAR(fitted.intercept, truth.intercept, 0.07);
}

TEST(Calibration, LabelsCountOnlyWhereTheSpanIsRight) {
  const Label list{Nuclearity::nn, "list"};
  Document gold{.text = "a b c d", .edus = {{0, 1}, {2, 3}, {4, 5}, {6, 7}}};
  Document predicted = gold;
  gold.rst = tree_of({{{0, 2, 4}, list}, {{0, 1, 2}, list}, {{2, 3, 4}, list}}, 4);
  predicted.rst = tree_of({{{0, 3, 4}, list, 1, 0.5F},
                           {{0, 2, 3}, list, 0.25F, 0.1F},
                           {{0, 1, 2}, {Nuclearity::ns, "list"}, 0.75F, 0.2F}},
                          4);
  Confidences found;
  found.add(gold, predicted);
  using ::testing::FieldsAre;
  EXPECT_THAT(found.spans, ::testing::ElementsAre(FieldsAre(0.25F, false), FieldsAre(0.75F, true)));
  EXPECT_THAT(found.labels, ::testing::ElementsAre(FieldsAre(0.5F, true), FieldsAre(0.2F, false)));
}

}  // namespace
}  // namespace danwa
