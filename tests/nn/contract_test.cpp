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

TEST_P(Contract, ActivationsWithoutABias) {
  const Plain x(5, 7, 1), weights(19, 7, 2);
  const std::map<nn::Activation, double (*)(double)> definitions = {
      {nn::Activation::relu, [](double y) { return std::max(0.0, y); }},
      {nn::Activation::silu, [](double y) { return y / (1 + std::exp(-y)); }},
      {nn::Activation::sigmoid, [](double y) { return 1 / (1 + std::exp(-y)); }},
      {nn::Activation::tanh, [](double y) { return std::tanh(y); }}};
  for (const auto& entry : definitions) {
    const Tensor y = ops.linear(in(x), in(weights), {}, entry.first, {});
    const auto plain = [&](int r, int c) { return entry.second(dot(x, r, weights, c)); };
    expect(y, 5, 19, plain);
    // Nothing may be left in a row's padding.
    expect(
        ops.linear(y, y, {}, nn::Activation::none, {}), 5, 5,
        [&](int r, int other) {
          double sum = 0;
          for (int c = 0; c < 19; ++c) sum += plain(r, c) * plain(other, c);
          return sum;
        },
        1e-3);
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

TEST_P(Contract, RmsNorm) {
  const Plain x(5, 43, 1, 3), gain(1, 43, 2);
  expect(ops.layer_norm(in(x), in(gain), {}, 0.1F), 5, 43,
         [&](int r, int c) { return x(r, c) / std::sqrt(dot(x, r, x, r) / 43 + 0.1) * gain(0, c); });
}

double attended(const Plain& queries, const Plain& memory, const nn::Heads& heads,
                const std::vector<nn::Range>& seen_by, int row, int column) {
  const int head = column / 16;
  const int keys = memory.columns - 32 * heads.keys + head / (heads.count / heads.keys) * 16;
  double sum = 0;
  double total = 0;
  for (int key = 0; key < memory.rows; ++key) {
    if (row < seen_by[key].start || row >= seen_by[key].end) continue;
    double score = 0;
    for (int d = 0; d < 16; ++d) score += queries(row, 16 * head + d) * memory(key, keys + d) / 4;
    sum += std::exp(score) * memory(key, keys + 16 * heads.keys + column % 16);
    total += std::exp(score);
  }
  return sum / total;
}

TEST_P(Contract, SelfAttention) {
  for (const std::vector<nn::Range>& seen_by : attention_patterns()) {
    const Plain x(static_cast<int>(seen_by.size()), 3 * 32, seen_by.size(), 2);
    const Tensor both = in(x);
    expect(ops.attention(both, both, {2, 16}, seen_by), x.rows, 32, [&](int r, int c) {
      return attended(x, x, {2, 16}, seen_by, r, c);
    });
  }
}

TEST_P(Contract, AttentionToAnotherMemoryWithSharedKeys) {
  const std::vector<nn::Range> seen_by = {{0, 50}, {0, 50}, {3, 9}, {50, 52}, {51, 52}};
  const Plain queries(52, 64, 1), memory(5, 80, 2);
  expect(ops.attention(in(queries), in(memory), {4, 16, 2}, seen_by), 52, 64, [&](int r, int c) {
    return attended(queries, memory, {4, 16, 2}, seen_by, r, c);
  });
}

TEST_P(Contract, Rotation) {
  const Plain x(3, 48, 1), turns(3, 16, 2);
  expect(ops.rotate(in(x), in(turns), 2), 3, 48, [&](int r, int c) {
    if (c >= 32) return x(r, c);
    const double other = c % 16 < 8 ? -x(r, c + 8) : x(r, c - 8);
    return x(r, c) * turns(r, c % 8) + other * turns(r, 8 + c % 8);
  });
}

TEST_P(Contract, GruIsAPlainOneWithoutLinksAndTakesEachLinksColumns) {
  const Plain gates(9, 48, 1, 2), recurrent(16, 48, 2, 0.3F);
  const std::vector<int> bounds = {0, 2, 8, 8, 9};
  for (const auto& [chain, links] : std::vector<std::pair<int, std::vector<nn::Link>>>{
           {16, {}}, {8, {{2, 5, {8, 12}}, {3, 5, {12, 14}}, {5, 7, {8, 12}}}}}) {
    Plain states(9, 16, 0);
    for (int t = 0; t < 9; ++t) {
      std::vector<double> memory(16);
      for (int c = 0; c < chain && std::ranges::count(bounds, t) == 0; ++c) memory[c] = states(t - 1, c);
      for (const nn::Link link : links) {
        for (int c = link.columns.start; c < link.columns.end && link.to == t; ++c)
          memory[c] = states(link.from, c);
      }
      const auto remembered = [&](int gate) {
        double sum = 0;
        for (int c = 0; c < 16; ++c) sum += memory[c] * recurrent(c, gate);
        return sum;
      };
      const auto open = [&](int gate) { return 1 / (1 + std::exp(-gates(t, gate) - remembered(gate))); };
      for (int c = 0; c < 16; ++c) {
        const double candidate = std::tanh(gates(t, 32 + c) + open(c) * remembered(32 + c));
        states.values[t * 16 + c] = static_cast<float>(std::lerp(memory[c], candidate, open(16 + c)));
      }
    }
    expect(ops.gru(in(gates), in(recurrent), chain, nn::Steps(bounds, false), links), 9, 16, states);
  }
}

TEST_P(Contract, Lstm) {
  const Plain gates(9, 64, 1, 2), recurrent(64, 16, 2, 0.3F), start(4, 32, 3);
  const std::vector<int> bounds = {0, 2, 8, 8, 9};
  for (const bool backward : {false, true}) {
    Plain states(9, 16, 0), last = start;
    for (int sequence = 0; sequence < 4; ++sequence) {
      for (int step = bounds[sequence]; step < bounds[sequence + 1]; ++step) {
        const int t = backward ? bounds[sequence + 1] - 1 - (step - bounds[sequence]) : step;
        const auto gate = [&](int i) { return gates(t, i) + dot(recurrent, i, last, sequence); };
        const auto open = [&](int i) { return 1 / (1 + std::exp(-gate(i))); };
        for (int c = 0; c < 16; ++c) {
          float& cell = last.values[sequence * 32 + 16 + c];
          cell = static_cast<float>(open(16 + c) * cell + open(c) * std::tanh(gate(32 + c)));
          states.values[t * 16 + c] = static_cast<float>(open(48 + c) * std::tanh(cell));
        }
        std::copy_n(&states.values[t * 16], 16, &last.values[sequence * 32]);
      }
    }
    const nn::Steps steps(bounds, backward);
    Tensor state = in(start);
    expect(ops.lstm(in(gates), in(recurrent), steps, &state), 9, 16, states);
    expect(state, 4, 32, last);
    Tensor zero = ops.constant(std::vector<float>(4 * 32), 32);
    EXPECT_EQ(ops.values(ops.lstm(in(gates), in(recurrent), steps, nullptr)),
              ops.values(ops.lstm(in(gates), in(recurrent), steps, &zero)));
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
  expect(ops.segment_mean(in(x), bounds), 3, 20,
         [&](int r, int c) { return sum(bounds[r], bounds[r + 1], c) / (r == 2 ? 6 : 1); });
  expect(ops.segment_softmax(ops.gather(in(x), {0, 1, 2}), std::array{0, 1, 1, 3}), 3, 20,
         [&](int r, int c) { return r == 0 ? 1 : 1 / (1 + std::exp(x(3 - r, c) - x(r, c))); });
  expect(ops.prefix_sum(in(x)), 10, 20, [&](int r, int c) { return sum(0, r, c); });
}

TEST_P(Contract, ElementwiseOperations) {
  const Plain x(3, 20, 1), y(3, 20, 2), column(3, 1, 3);
  expect(ops.multiply(in(x), in(y)), 3, 20, [&](int r, int c) { return x(r, c) * y(r, c); });
  expect(ops.multiply(in(x), in(column)), 3, 20, [&](int r, int c) { return x(r, c) * column(r, 0); });
  expect(ops.dropout(in(x), 0.5F), 3, 20, x);
  expect(ops.apply(nn::Function::relu, in(x)), 3, 20, [&](int r, int c) { return std::max(0.0, x(r, c)); });
  expect(ops.add(in(x), in(y), -2), 3, 20, [&](int r, int c) { return x(r, c) - 2 * y(r, c); });
  expect(ops.columns(in(x), 3, 9), 3, 9, [&](int r, int c) { return x(r, 3 + c); });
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
