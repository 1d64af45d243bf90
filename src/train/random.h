#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <vector>

namespace danwa::train {

/// Draws that depend on the seed, purpose and number alone, so a resumed run needs no generator's state. The
/// standard distributions are avoided, since they differ between C++ libraries.
class Random {
 public:
  enum Purpose { weights, order, step };

  Random(int seed, Purpose purpose, int number) {
    std::seed_seq words{seed, static_cast<int>(purpose), number};
    engine_.seed(words);
  }

  std::uint64_t bits() { return engine_(); }
  double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  bool chance(double probability) { return unit() < probability; }
  /// From `least` to `most`, both included.
  int between(int least, int most) { return least + static_cast<int>(unit() * (most - least + 1)); }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - unit()));
    return radius * std::cos(2 * std::numbers::pi * unit());
  }

  void shuffle(std::vector<int>& values) {
    for (int i = static_cast<int>(values.size()) - 1; i > 0; --i) std::swap(values[i], values[between(0, i)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace danwa::train
