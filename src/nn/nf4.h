#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace danwa::nn {

/// Weights in 4-bit NormalFloat (Dettmers et al. 2023): each is one of 16 quantiles of a normal distribution,
/// times the largest size in its block. The scales stay floats.
struct Nf4 {
  static constexpr int block = 64;
  static constexpr std::array<float, 16> levels = {
      -1,         -0.6961928F, -0.5250731F, -0.3949175F, -0.2844414F, -0.1847734F, -0.0910500F, 0,
      0.0795803F, 0.1609302F,  0.2461123F,  0.3379152F,  0.4407098F,  0.5626170F,  0.7229568F,  1};

  explicit Nf4(std::span<const float> values);
  std::vector<float> floats() const;

  std::size_t size;
  std::vector<std::uint8_t> codes;  ///< Two a byte, the low half first, in whole blocks.
  std::vector<float> scales;
};

}  // namespace danwa::nn
