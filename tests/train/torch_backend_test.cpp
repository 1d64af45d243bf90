#include <cmath>
#include <numeric>
#include <set>

#include "nn/contract.h"
#include "nn/cpu/backend.h"
#include "nn/nf4.h"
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
  const nn::Optimiser optimiser{.weight_decay = 0.5, .clip = 1};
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

using Inputs = std::vector<nn::Tensor>;

/// Holds a function's result and gradients on each set of our kernels to LibTorch's, within a share of the
/// largest value.
void expect_as_libtorch(const std::vector<std::pair<int, int>>& shapes, float tolerance,
                        const std::function<nn::Tensor(const nn::TorchBackend&, const Inputs&)>& function) {
  const auto result_and_gradients = [&](bool own_kernels) {
    const auto ops = nn::make_torch_backend({.threads = 2, .own_kernels = own_kernels});
    std::vector<nn::Trained> trained;
    Inputs inputs;
    for (const auto& [rows, columns] : shapes) {
      const std::vector<float> zeros(rows * columns);
      inputs.push_back(ops->constant(normal_values(zeros.size(), inputs.size(), 0.02F, 0.2F), columns));
      trained.push_back({inputs.back(), ops->constant(zeros, columns), ops->constant(zeros, columns), 0});
      ops->track(inputs.back());
    }
    ops->begin_step(0);
    const nn::Tensor y = function(*ops, inputs);
    std::vector<std::vector<float>> results = {ops->values(y)};
    const nn::Tensor shifted = ops->add(y, ops->constant(normal_values(y.rows * y.columns, 9), y.columns));
    ops->descend(ops->multiply(y, shifted), trained, {.clip = 1e9}, 1, 1);
    for (const nn::Trained& one : trained) results.push_back(ops->values(one.mean));
    return results;
  };
  const auto exact = result_and_gradients(false);
  for (const nn::cpu::Kernels* kernels : nn::cpu::supported_kernels()) {
    setenv("DANWA_CPU", kernels->name, 1);
    const auto ours = result_and_gradients(true);
    unsetenv("DANWA_CPU");
    for (std::size_t i = 0; i < exact.size(); ++i) {
      const auto [least, most] = std::ranges::minmax(exact[i]);
      ASSERT_GT(most, least);
      for (std::size_t at = 0; at < exact[i].size(); ++at) {
        ASSERT_NEAR(ours[i][at], exact[i][at], tolerance * std::max(most, -least))
            << kernels->name << " " << i;
      }
    }
  }
}

nn::Tensor full_linear(const nn::TorchBackend& ops, const Inputs& in) {
  return ops.linear(in[0], in[1], in[2], nn::Activation::gelu, in[3]);
}

TEST(OwnKernels, AnAdaptersProduct) {
  const nn::Stored base{48, 32, Array::of(normal_values(48 * 32, 1, 0, 0.2F), {48, 32})};
  expect_as_libtorch({{170, 32}, {2, 32}, {2, 48}, {1, 48}}, 0.04F, [&](const auto& ops, const Inputs& in) {
    return ops.linear(in[0], ops.adapted(base, in[1], in[2]), in[3], nn::Activation::gelu, {});
  });
}

TEST(OwnKernels, AnAdaptersProductOnABaseInNf4) {
  const std::vector<float> values = normal_values(48 * 32, 1, 0, 0.2F);
  const std::vector<float> rounded = nn::Nf4(values).floats();
  EXPECT_LE(std::set(rounded.begin(), rounded.begin() + 64).size(), 16);
  EXPECT_THAT(rounded, ::testing::Pointwise(::testing::FloatNear(0.1F), values));
  const nn::Stored base{48, 32, Array::of(values, {48, 32})};
  expect_as_libtorch({{70, 32}, {2, 32}, {2, 48}}, 0.03F, [&](const auto& ops, const Inputs& in) {
    return ops.linear(in[0], ops.adapted(base, in[1], in[2], true), {}, nn::Activation::none, {});
  });
}

TEST(OwnKernels, ALargeProductInInt8) {
  expect_as_libtorch({{135, 256}, {272, 256}, {1, 272}, {135, 272}}, 0.04F, full_linear);
}

TEST(OwnKernels, SmallProductsInFloats) {
  for (const auto& [rows, inputs, outputs] :
       {std::array{1, 5, 3}, {7, 1, 30}, {205, 410, 83}, {13, 128, 64}}) {
    expect_as_libtorch({{rows, inputs}, {outputs, inputs}, {1, outputs}, {rows, outputs}}, 1e-4F,
                       full_linear);
  }
}

TEST(OwnKernels, Attention) {
  for (const std::vector<nn::Range>& seen_by : attention_patterns()) {
    const int rows = static_cast<int>(seen_by.size());
    expect_as_libtorch({{rows, 8 * 32}}, 1e-4F, [&](const auto& ops, const Inputs& in) {
      return ops.attention(in[0], in[0], {4, 32, 2}, seen_by);
    });
    expect_as_libtorch({{rows, 48}, {rows, 80}}, 1e-4F, [&](const auto& ops, const Inputs& in) {
      return ops.attention(in[0], in[1], {2, 16}, seen_by);
    });
  }
}

TEST(OwnKernels, Lstm) {
  for (const bool backward : {false, true}) {
    expect_as_libtorch({{9, 128}, {128, 32}}, 1e-4F, [&](const auto& ops, const Inputs& in) {
      return ops.lstm(in[0], in[1], nn::Steps(std::array{0, 2, 8, 8, 9}, backward), nullptr);
    });
  }
}

TEST(TorchBackend, TheGrusGradientIsItsSlope) {
  const auto ops = nn::make_torch_backend({.own_kernels = true});
  const std::array values = {normal_values(7 * 48, 1), normal_values(16 * 48, 2, 0, 0.3F)};
  const std::vector<nn::Link> links = {{6, 2, {8, 12}}, {5, 3, {12, 16}}};
  const auto loss_of = [&](const nn::Tensor& gates, const nn::Tensor& recurrent) {
    return ops->multiply(ops->gru(gates, recurrent, 8, nn::Steps(std::array{0, 2, 7}, true), links),
                         ops->constant(normal_values(7 * 16, 3), 16));
  };
  std::vector<nn::Trained> trained;
  for (const std::vector<float>& own : values) {
    const std::vector<float> zeros(own.size());
    trained.push_back({ops->constant(own, 48), ops->constant(zeros, 48), ops->constant(zeros, 48), 0});
    ops->track(trained.back().weight);
  }
  ops->begin_step(0);
  ops->descend(loss_of(trained[0].weight, trained[1].weight), trained, {.clip = 1e9}, 1, 1);
  for (int input = 0; input < 2; ++input) {
    const std::vector<float> tenths = ops->values(trained[input].mean);
    for (std::size_t at = 0; at < tenths.size(); at += 5) {
      const auto moved = [&](float step) {
        auto changed = values;
        changed[input][at] += step;
        const auto terms = ops->values(loss_of(ops->constant(changed[0], 48), ops->constant(changed[1], 48)));
        return std::accumulate(terms.begin(), terms.end(), 0.0);
      };
      ASSERT_NEAR(10 * tenths[at], (moved(0.01F) - moved(-0.01F)) / 0.02, 2e-3) << input << " " << at;
    }
  }
}

TEST(OwnKernels, GatherSum) {
  expect_as_libtorch({{4, 32}, {3, 32}}, 1e-5F, [&](const auto& ops, const Inputs& in) {
    return ops.gather_sum(std::vector<nn::Gather>{
        {in[0], {3, 0, 3}, 0.5F, {1, -2, 4}}, {in[1], {1, 1, 2}, -1}, {in[0], {1, 0, 0}}});
  });
}

TEST(OwnKernels, DropoutDropsItsShareAndPassesTheGradientOfTheRest) {
  const auto ops = nn::make_torch_backend({.own_kernels = true});
  const auto filled = [&](float value) { return ops->constant(std::vector<float>(9999, value), 99); };
  const nn::Trained trained{filled(3), filled(0), filled(0), 0};
  ops->track(trained.weight);
  ops->begin_step(5);
  const nn::Tensor y = ops->dropout(trained.weight, 0.25F);
  const std::vector<float> values = ops->values(y);
  EXPECT_NE(ops->values(ops->dropout(trained.weight, 0.25F)), values);
  EXPECT_NEAR(std::ranges::count(values, 0.0F), 2500, 150);
  ops->descend(y, {&trained, 1}, {.clip = 1e9}, 1, 1);
  const std::vector<float> means = ops->values(trained.mean);
  for (std::size_t i = 0; i < values.size(); ++i) {
    ASSERT_NEAR(values[i], values[i] == 0 ? 0 : 4, 1e-5);
    ASSERT_NEAR(means[i], values[i] / 30, 1e-5);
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
