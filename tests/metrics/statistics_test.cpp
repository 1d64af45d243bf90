#include "metrics/statistics.h"

#include "support/support.h"

namespace danwa {
namespace {

TEST(Statistics, BootstrapsTheBinomialInterval) {
  std::vector<Counts> documents(100);
  for (int i = 0; i < 100; ++i) documents[i] = {i % 2, 1, 1};
  const Interval interval = bootstrap_interval(documents);
  EXPECT_NEAR(interval.low, 40, 1);
  EXPECT_NEAR(interval.high, 60, 1);
}

TEST(Statistics, PairedTestIsTheSignTestOnSingleItems) {
  std::vector<Counts> system(10);
  std::vector<Counts> baseline(10);
  for (int i = 0; i < 10; ++i) {
    system[i] = {i < 8, 1, 1};
    baseline[i] = {i >= 8, 1, 1};
  }
  const Difference difference = paired_test(system, baseline);
  EXPECT_DOUBLE_EQ(difference.f1, 60);
  EXPECT_NEAR(difference.p, 2.0 * (1 + 10 + 45) / 1024, 0.01);
}

TEST(Statistics, Kappa) {
  EXPECT_NEAR(kappa({{{"a", "a"}, 20}, {{"a", "b"}, 5}, {{"b", "a"}, 10}, {{"b", "b"}, 15}}), 0.4, 1e-12);
  EXPECT_EQ(kappa({{{"a", "a"}, 3}}), 1);
}

}  // namespace
}  // namespace danwa
