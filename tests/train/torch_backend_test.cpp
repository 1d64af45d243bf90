#include <cmath>

#include "nn/contract.h"
#include "nn/cpu/backend.h"
#include "nn/torch/backend.h"
#include "support/tiny_model.h"

namespace danwa::testing {

std::vector<BackendCase> backends_under_test() { return {{"torch", nn::make_torch_backend({})}}; }

namespace {

TEST(TorchBackend, CrossEntropyIsASoftmaxOverEachRange) {
  const auto ops = nn::make_torch_backend({});
  const nn::Tensor scores = ops->constant(std::vector<float>{1000, 1000, 0, std::log(3.0F), 0}, 1);
  const nn::Tensor loss =
      ops->cross_entropy(scores, std::vector{0, 2, 5}, std::vector<float>{1, 0, 0, 0.5F, 0});
  EXPECT_NEAR(ops->values(loss).at(0), std::log(2) - 0.5 * std::log(0.6), 1e-6);
}

TEST(TorchBackend, TheFirstAdamWStepMovesEachWeightByItsRateAfterDecay) {
  const auto ops = nn::make_torch_backend({});
  const auto pair = [&](float a, float b) { return ops->constant(std::vector{a, b}, 2); };
  const nn::Trained trained{pair(2, -1), pair(0, 0), pair(0, 0), 0.2F};
  ops->track(trained.weight);
  ops->begin_step(0);
  const nn::AdamW optimiser{.weight_decay = 0.5, .clip = 1};
  EXPECT_FLOAT_EQ(ops->descend(ops->multiply(trained.weight, pair(3, -4)), {&trained, 1}, optimiser, 1, 0.5),
                  10);
  const auto near = [](const std::vector<float>& values) {
    return ::testing::Pointwise(::testing::FloatNear(1e-6F), values);
  };
  EXPECT_THAT(ops->values(trained.weight), near({2 * 0.95F - 0.1F, -1 * 0.95F + 0.1F}));
  EXPECT_THAT(ops->values(trained.mean),
              near({0.06F, -0.08F}));  // A tenth of the gradient, clipped to norm 1.

  ops->begin_step(0);
  const nn::Tensor broken = ops->multiply(trained.weight, pair(std::nanf(""), 0));
  EXPECT_THAT(message_of([&] {
                ops->descend(broken, {&trained, 1}, optimiser, 2, 1);
              }),
              ::testing::HasSubstr("diverged"));
}

TEST(TorchBackend, AnAdaptersProductAndGradientsAreTheSameOnInt8Kernels) {
  const nn::Stored base{48, 32, Array::of(normal_values(48 * 32, 1, 0, 0.2F), {48, 32})};
  const auto output_and_gradients = [&](bool int8) {
    const auto ops = nn::make_torch_backend({.threads = 2, .int8 = int8});
    std::vector<nn::Trained> trained;
    for (const auto& [rows, columns] : {std::pair(70, 32), {2, 32}, {2, 48}, {1, 48}}) {
      const std::vector<float> zeros(rows * columns);
      trained.push_back({ops->constant(normal_values(zeros.size(), zeros.size(), 0, 0.2F), columns),
                         ops->constant(zeros, columns), ops->constant(zeros, columns), 0});
      ops->track(trained.back().weight);
    }
    const nn::Tensor weights = ops->adapted(base, trained[1].weight, trained[2].weight);
    ops->begin_step(0);
    const nn::Tensor y = ops->linear(trained[0].weight, weights, trained[3].weight, nn::Activation::gelu, {});
    std::vector<std::vector<float>> results = {ops->values(y)};
    ops->descend(ops->multiply(y, y), trained, {.clip = 1e6}, 1, 1);
    for (const nn::Trained& one : trained) results.push_back(ops->values(one.mean));
    return results;
  };
  const auto exact = output_and_gradients(false);
  const auto rounded = output_and_gradients(true);
  for (std::size_t i = 0; i < exact.size(); ++i) {
    EXPECT_NE(rounded[i], exact[i]);
    EXPECT_THAT(rounded[i],
                ::testing::Pointwise(::testing::FloatNear(0.04F * std::ranges::max(exact[i])), exact[i]));
  }
}

TEST(TorchBackend, ATrainedProductAndItsGradientsAreTheSameOnInt8Kernels) {
  const auto output_and_gradients = [&](bool int8) {
    const auto ops = nn::make_torch_backend({.threads = 2, .int8 = int8});
    std::vector<nn::Trained> trained;
    for (const auto& [rows, columns] : {std::pair(135, 256), {272, 256}, {1, 272}}) {
      const std::vector<float> zeros(rows * columns);
      trained.push_back({ops->constant(normal_values(zeros.size(), zeros.size(), 0.02F, 0.2F), columns),
                         ops->constant(zeros, columns), ops->constant(zeros, columns), 0});
      ops->track(trained.back().weight);
    }
    ops->begin_step(0);
    const nn::Tensor y =
        ops->linear(trained[0].weight, trained[1].weight, trained[2].weight, nn::Activation::gelu, {});
    std::vector<std::vector<float>> results = {ops->values(y)};
    ops->descend(ops->multiply(y, y), trained, {.clip = 1e9}, 1, 1);
    for (const nn::Trained& one : trained) results.push_back(ops->values(one.mean));
    return results;
  };
  const auto exact = output_and_gradients(false);
  for (const nn::cpu::Kernels* kernels : nn::cpu::supported_kernels()) {
    setenv("DANWA_CPU", kernels->name, 1);
    const auto rounded = output_and_gradients(true);
    unsetenv("DANWA_CPU");
    for (std::size_t i = 0; i < exact.size(); ++i) {
      EXPECT_NE(rounded[i], exact[i]);
      EXPECT_THAT(rounded[i],
                  ::testing::Pointwise(::testing::FloatNear(0.04F * std::ranges::max(exact[i])), exact[i]));
    }
  }
}

TEST(TorchBackend, ParsesAsTheCpuDoes) {
  const Bundle bundle = tiny_bundle();
  Threads threads(2);
  Document on_cpu = tiny_document(300);
  Document on_torch = on_cpu;
  rst::Model(bundle, nn::make_cpu_backend()).annotate(on_cpu, {}, threads);
  rst::Model(bundle, nn::make_torch_backend({})).annotate(on_torch, {}, threads);
  ASSERT_GT(on_cpu.edus.size(), 20);
  ASSERT_EQ(on_cpu.edus, on_torch.edus);
  for (std::size_t i = 1; i < on_cpu.rst.nodes.size(); ++i) {
    const RstNode& a = on_cpu.rst.nodes[i];
    const RstNode& b = on_torch.rst.nodes[i];
    ASSERT_EQ(std::tie(a.first, a.last, a.relation), std::tie(b.first, b.last, b.relation));
    EXPECT_NEAR(*a.span_probability, *b.span_probability, 1e-3);
    EXPECT_NEAR(*a.label_probability, *b.label_probability, 1e-3);
  }
}

}  // namespace
}  // namespace danwa::testing
