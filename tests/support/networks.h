#pragma once

#include <random>

#include "nn/quantise.h"

namespace danwa::testing {

inline std::vector<float> normal_values(std::size_t count, unsigned seed, float mean = 0,
                                        float deviation = 1) {
  std::mt19937 engine(seed);
  std::normal_distribution<float> draw(mean, deviation);
  std::vector<float> values(count);
  for (float& value : values) value = draw(engine);
  return values;
}

/// For self-attention: sequences of several lengths, a causal one, and a prefix with two branches.
inline std::vector<std::vector<nn::Range>> attention_patterns() {
  std::vector<std::vector<nn::Range>> patterns(3);
  for (const nn::Range run : {nn::Range{0, 1}, {1, 7}, {7, 58}}) patterns[0].resize(run.end, run);
  for (int row = 0; row < 53; ++row) patterns[1].push_back({row, 53});
  patterns[2].resize(45, {0, 110});
  patterns[2].resize(50, {45, 50});
  patterns[2].resize(110, {50, 110});
  return patterns;
}

/// Weights from `given` or else drawn at random, and kept in `stored` as a bundle would have them.
class TestWeights : public nn::Weights {
 public:
  TestWeights(const nn::Backend& backend, bool quantised, Arrays given = {})
      : backend_(backend), quantised_(quantised), given_(std::move(given)) {}

  const nn::Backend& backend() const override { return backend_; }

  nn::Tensor get(const nn::Parameter& wanted) override {
    std::vector<float> values = given_.contains(wanted.name)
                                    ? nn::find_stored(given_, wanted, "given").floats()
                                    : normal_values(std::size_t{1} * wanted.rows * wanted.columns,
                                                    std::hash<std::string>()(wanted.name), wanted.mean,
                                                    std::max(2 * wanted.deviation, 0.05F));
    nn::store(wanted, std::move(values), quantised_, stored);
    return backend_.load(nn::find_stored(stored, wanted, "stored"), wanted.use);
  }

  Arrays stored;

 private:
  const nn::Backend& backend_;
  bool quantised_;
  Arrays given_;
};

}  // namespace danwa::testing
