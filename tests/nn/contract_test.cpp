// Every backend against the plain definition of each operation.

#include "nn/contract.h"

#include <cmath>

#include "support/networks.h"

namespace danwa::testing {
namespace {

using nn::Tensor;

struct Plain {
  Plain(int row_count, int column_count, unsigned seed, float deviation = 1)
      : rows(row_count), columns(column_count), values(normal_values(rows * columns, seed, 0, deviation)) {}
  double operator()(int row, int column) const { return values[row * columns + column]; }

  int rows;
  int columns;
  std::vector<float> values;
};

class Contract : public ::testing::TestWithParam<BackendCase> {
 protected:
  const nn::Backend& ops = *GetParam().backend;

  Tensor in(const Plain& plain) const { return ops.constant(plain.values, plain.columns); }

  template <class Definition>
  void expect(const Tensor& found, int rows, int columns, Definition definition,
              double tolerance = 5e-5) const {
    ASSERT_EQ(found.rows, rows);
    ASSERT_EQ(found.columns, columns);
    const std::vector<float> values = ops.values(found);
    for (int i = 0; i < rows * columns; ++i) {
      ASSERT_NEAR(values[i], definition(i / columns, i % columns), tolerance)
          << i / columns << ", " << i % columns;
    }
  }

  /// Makes `plain` what int8 leaves of it.
  Tensor quantised(Plain& plain, nn::Use use) const {
    const nn::Parameter parameter{"w", use, plain.rows, plain.columns};
    Arrays arrays;
    nn::store(parameter, plain.values, true, arrays);
    const nn::Stored stored = nn::find_stored(arrays, parameter, "test");
    EXPECT_EQ(stored.values.type, "I8");
    plain.values = stored.floats();
    return ops.load(stored, use);
  }
};

double dot(const Plain& x, int row, const Plain& weights, int output) {
  double sum = 0;
  for (int i = 0; i < x.columns; ++i) sum += x(row, i) * weights(output, i);
  return sum;
}

double exact_gelu(double x) { return x * (1 + std::erf(x / std::sqrt(2))) / 2; }

TEST_P(Contract, Linear) {
  for (const int outputs : {1, 3, 50}) {
    const Plain x(19, 37, 1), weights(outputs, 37, 2), bias(1, outputs, 3), addend(19, outputs, 4);
    expect(ops.linear(in(x), in(weights), in(bias), nn::Activation::none, {}), 19, outputs,
           [&](int r, int c) { return dot(x, r, weights, c) + bias(0, c); });
    expect(ops.linear(in(x), in(weights), in(bias), nn::Activation::gelu, in(addend)), 19, outputs,
           [&](int r, int c) { return exact_gelu(dot(x, r, weights, c) + bias(0, c) + addend(r, c)); });
  }
}

TEST_P(Contract, LinearWithInt8Weights) {
  for (const int rows : {1, 7, 149}) {
    Plain weights(70, 250, 2, 0.06F);
    const Tensor packed = quantised(weights, nn::Use::product);
    const Plain x(rows, 250, 1), bias(1, 70, 3), addend(rows, 70, 4);
    expect(
        ops.linear(in(x), packed, in(bias), nn::Activation::gelu, in(addend)), rows, 70,
        [&](int r, int c) { return exact_gelu(dot(x, r, weights, c) + bias(0, c) + addend(r, c)); },
        GetParam().quantises_inputs ? 0.035 : 5e-5);
  }
}

TEST_P(Contract, Int8SumsDoNotOverflowAtTheExtremes) {
  Plain weights(128, 128, 2), x(4, 128, 1), bias(1, 128, 3);
  for (int i = 0; i < 128 * 128; ++i)
    weights.values[i] = std::abs(weights.values[i]) * (i / 128 % 2 == 0 ? 1 : -1);
  const Tensor packed = quantised(weights, nn::Use::product);
  std::ranges::fill(x.values, 1.0F);  // Every byte is the largest.
  expect(
      ops.linear(in(x), packed, in(bias), nn::Activation::none, {}), 4, 128,
      [&](int r, int c) { return dot(x, r, weights, c) + bias(0, c); }, 1e-3);
}

TEST_P(Contract, LayerNorm) {
  const Plain x(5, 43, 1, 3), gain(1, 43, 2), bias(1, 43, 3);
  expect(ops.layer_norm(in(x), in(gain), in(bias), 0.1F), 5, 43, [&](int r, int c) {
    double mean = 0;
    double squares = 0;
    for (int i = 0; i < 43; ++i) {
      mean += x(r, i) / 43;
      squares += x(r, i) * x(r, i) / 43;
    }
    return (x(r, c) - mean) / std::sqrt(squares - mean * mean + 0.1) * gain(0, c) + bias(0, c);
  });
}

TEST_P(Contract, Attention) {
  for (const int length : {1, 6, 51}) {
    const Plain x(2 * length, 3 * 32, length, 2);
    expect(ops.attention(in(x), length, 2), 2 * length, 32, [&](int r, int c) {
      double sum = 0;
      double total = 0;
      for (int key = r / length * length, end = key + length; key < end; ++key) {
        double score = 0;
        for (int d = c / 16 * 16; d < c / 16 * 16 + 16; ++d) score += x(r, d) * x(key, 32 + d) / 4;
        sum += std::exp(score) * x(key, 64 + c);
        total += std::exp(score);
      }
      return sum / total;
    });
  }
}

TEST_P(Contract, Lstm) {
  const Plain gates(6, 64, 1, 2), recurrent(64, 16, 2, 0.3F);
  for (const bool backward : {false, true}) {
    Plain states(6, 16, 0), hidden(1, 16, 0);
    std::ranges::fill(hidden.values, 0.0F);
    std::vector<double> cell(16);
    for (int step = 0; step < 6; ++step) {
      const int t = backward ? 5 - step : step;
      const auto gate = [&](int i) { return gates(t, i) + dot(hidden, 0, recurrent, i); };
      const auto open = [&](int i) { return 1 / (1 + std::exp(-gate(i))); };
      for (int c = 0; c < 16; ++c) {
        cell[c] = open(16 + c) * cell[c] + open(c) * std::tanh(gate(32 + c));
        states.values[t * 16 + c] = static_cast<float>(open(48 + c) * std::tanh(cell[c]));
      }
      std::copy_n(&states.values[t * 16], 16, hidden.values.begin());
    }
    expect(ops.lstm(in(gates), in(recurrent), backward), 6, 16, states);
  }
}

TEST_P(Contract, GatherSumFromFloatAndInt8Tables) {
  const Plain small(4, 150, 1);
  Plain large(2000, 150, 2);
  const std::vector<nn::Gather> terms = {{in(small), {3, 0, 3}, 0.5F, {1, -2, 0}},
                                         {quantised(large, nn::Use::table), {1999, 7, 0}, -1}};
  expect(ops.gather_sum(terms), 3, 150, [&](int r, int c) {
    return 0.5 * terms[0].factors[r] * small(terms[0].rows[r], c) - large(terms[1].rows[r], c);
  });
}

TEST_P(Contract, DotSumWithFloatAndInt8Tables) {
  const Plain a(4, 150, 1), b(6, 150, 2), narrow(2, 5, 3);
  Plain large(2000, 150, 4);
  const std::vector<int> left = {3, 0, 3}, right = {5, 5, 0}, far = {1999, 7, 0}, near = {1, 0, 1};
  const std::vector<nn::Dot> terms = {{in(a), left, in(b), right, 0.5F},
                                      {in(a), left, quantised(large, nn::Use::table), far, -1},
                                      {in(narrow), near, in(narrow), near}};
  expect(ops.dot_sum(terms), 3, 1, [&](int r, int) {
    return 0.5 * dot(a, left[r], b, right[r]) - dot(a, left[r], large, far[r]) +
           dot(narrow, near[r], narrow, near[r]);
  });
}

TEST_P(Contract, SegmentAndPrefixSums) {
  const Plain x(9, 20, 1);
  const auto sum = [&](int start, int end, int column) {
    double total = 0;
    for (int r = start; r < end; ++r) total += x(r, column);
    return total;
  };
  const std::vector<int> bounds = {1, 2, 2, 8};
  expect(ops.segment_sum(in(x), bounds), 3, 20,
         [&](int r, int c) { return sum(bounds[r], bounds[r + 1], c); });
  expect(ops.prefix_sum(in(x)), 10, 20, [&](int r, int c) { return sum(0, r, c); });
}

TEST_P(Contract, ElementwiseOperations) {
  const Plain x(3, 20, 1), y(3, 20, 2), column(3, 1, 3);
  expect(ops.multiply(in(x), in(y)), 3, 20, [&](int r, int c) { return x(r, c) * y(r, c); });
  expect(ops.multiply(in(x), in(column)), 3, 20, [&](int r, int c) { return x(r, c) * column(r, 0); });
  expect(ops.dropout(in(x), 0.5F), 3, 20, x);
  const Tensor far = ops.constant(std::vector<float>{-100, 0.5F, 100}, 3);
  EXPECT_THAT(
      ops.values(ops.apply(nn::Function::bounded_exp, far)),
      ::testing::Pointwise(::testing::FloatEq(), {std::exp(-30.0F), std::exp(0.5F), std::exp(30.0F)}));
  EXPECT_THAT(ops.values(ops.apply(nn::Function::reciprocal, far)), ::testing::ElementsAre(-0.01F, 2, 0.01F));
}

TEST_P(Contract, Joins) {
  const Plain a(3, 5, 1), b(3, 18, 2), c(2, 5, 3);
  expect(ops.join_columns(std::array{in(a), in(b)}), 3, 23,
         [&](int r, int i) { return i < 5 ? a(r, i) : b(r, i - 5); });
  expect(ops.join_rows(std::array{in(a), in(c)}), 5, 5,
         [&](int r, int i) { return r < 3 ? a(r, i) : c(r - 3, i); });
}

INSTANTIATE_TEST_SUITE_P(Backends, Contract, ::testing::ValuesIn(backends_under_test()),
                         [](const auto& test) {
                           std::string name = test.param.name;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace danwa::testing
