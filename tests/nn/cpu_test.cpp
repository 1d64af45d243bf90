#include "nn/cpu/backend.h"
#include "nn/layers.h"
#include "support/networks.h"
#include "support/support.h"

namespace danwa::testing {
namespace {

TEST(CpuBackend, ARowsResultIsTheSameInAnyBatch) {
  for (const nn::cpu::Kernels* kernels : nn::cpu::supported_kernels()) {
    for (const bool quantised : {false, true}) {
      const auto ops = nn::make_cpu_backend(*kernels);
      TestWeights weights(*ops, quantised);
      const nn::Linear linear(weights, "linear", 128, 130);
      const nn::Tensor x = ops->constant(normal_values(100 * 128, 1), 128);
      const nn::Tensor all = linear(x, nn::Activation::gelu);
      for (const int row : {0, 50, 99}) {
        EXPECT_EQ(ops->values(linear(ops->gather(x, {row}), nn::Activation::gelu)),
                  ops->values(ops->gather(all, {row})))
            << kernels->name;
      }
    }
  }
}

TEST(CpuBackend, TheEnvironmentCapsTheInstructionSet) {
  setenv("DANWA_CPU", "portable", 1);
  EXPECT_STREQ(nn::chosen_kernels().name, "portable");
  setenv("DANWA_CPU", "avx3", 1);
  EXPECT_THAT(message_of<UsageError>(nn::chosen_kernels), ::testing::HasSubstr("choose from"));
  unsetenv("DANWA_CPU");
  EXPECT_EQ(&nn::chosen_kernels(), nn::cpu::supported_kernels().front());
}

TEST(Quantise, KeepsEachGroupWithinItsLimitAndTheErrorSmall) {
  const nn::Parameter parameter{"w", nn::Use::product, 64, 384};
  std::vector<float> values = normal_values(64 * 384, 1);
  std::fill_n(values.begin(), 384, 0.0F);
  Arrays arrays;
  nn::store(parameter, values, true, arrays);
  const nn::Stored stored = nn::find_stored(arrays, parameter, "test");
  const std::vector<float> bytes = stored.values.floats();
  const std::vector<float> restored = stored.floats();
  std::map<std::pair<int, bool>, float> sums;
  double squared_error = 0;
  for (int i = 0; i < 64 * 384; ++i) {
    EXPECT_LE((sums[{i / 16 * 2 + i / 2 % 2, bytes[i] < 0}] += std::abs(bytes[i])), 128);
    squared_error += (values[i] - restored[i]) * (values[i] - restored[i]);
  }
  EXPECT_LT(std::sqrt(squared_error / (64 * 384)), 0.02);
}

}  // namespace
}  // namespace danwa::testing
