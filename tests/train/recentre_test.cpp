#include "train/recentre.h"

#include "support/support.h"
#include "support/tiny_model.h"

namespace danwa::testing {
namespace {

TEST(Recentre, RemovesAConstantFeatureAndKeepsTheFunction) {
  Bundle bundle = tiny_bundle();
  std::vector<float> bias(32);
  bias[5] = 10;
  bundle.weights["encoder.layer.0.attention_norm.bias"] = Array::of(bias, {1, 32});
  const auto ops = nn::make_cpu_backend();
  float largest = 0;
  const auto states = [&] {
    largest = 0;
    nn::StoredWeights weights(*ops, bundle.weights, "tiny");
    return ops->values(nn::Encoder(bundle.manifest.encoder, weights)(
        nn::Sequences::of(std::array{1, 4, 5, 7, 2}, 5), {},
        [&](const nn::Tensor& x) { largest = std::max(largest, std::ranges::max(ops->values(x))); }));
  };
  const std::vector<float> before = states();
  EXPECT_GT(largest, 8);
  train::recentre(bundle);
  EXPECT_THAT(states(), ::testing::Pointwise(::testing::FloatNear(1e-4F), before));
  EXPECT_LT(largest, 5);
}

}  // namespace
}  // namespace danwa::testing
