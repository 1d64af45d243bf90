#include "nn/cpu/kernels.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "nn/quantise.h"

// Targets beyond AVX3 add nothing here. Vectors are kept in arrays, so their size cannot be left to run time.
#define HWY_DISABLED_TARGETS \
  ((HWY_AVX3 - 1) | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace danwa::nn::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#include "nn/cpu/vectors.inc"

#include "nn/cpu/general_product.inc"

#include "nn/cpu/attention.inc"
#include "nn/cpu/float_product.inc"
#include "nn/cpu/gradients.inc"
#include "nn/cpu/int8_product.inc"
#include "nn/cpu/packing.inc"
#include "nn/cpu/rows.inc"

template <bool vnni = false>
constexpr Kernels kernels_named(const char* name) {
  return {name,
          panel_width,
          int8_product<vnni>,
          float_product,
          attention,
          layer_norm,
          lstm_cell,
          weighted_sum,
          dot,
          multiply,
          pack_columns,
          turned_int8_product<vnni>,
          transposed,
          general_product,
          gelu_with_slopes,
          attention_backward,
          lstm_cell_backward};
}

}  // namespace danwa::nn::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace danwa::nn::cpu {

Matrix::Matrix(int row_count, int column_count)
    : rows(row_count),
      columns(column_count),
      stride(round_up(column_count)),
      memory(static_cast<std::size_t>(rows) * stride),
      first(memory.data()) {
  clear_padding();
}

void Matrix::clear_padding() const {
  for (int r = 0; stride > columns && r < rows; ++r) std::fill(row(r) + columns, row(r) + stride, 0.0F);
}

std::vector<const Kernels*> supported_kernels() {
  // The tables are made when compiling, since a target's functions may use that target's instructions.
  std::vector<const Kernels*> supported;
#if HWY_ARCH_X86
  // Not hwy::SupportedTargets(): loading its library calibrates a timer, which adds 4 ms to every start.
#define DANWA_HAS(feature) (__builtin_cpu_supports(feature) != 0)
  const bool has_sse4 = DANWA_HAS("sse4.2");
  const bool has_avx2 = DANWA_HAS("avx2") && DANWA_HAS("fma") && DANWA_HAS("bmi") && DANWA_HAS("bmi2");
  const bool has_avx512 = has_avx2 && DANWA_HAS("avx512vl") && DANWA_HAS("avx512dq") && DANWA_HAS("avx512bw");
#endif
#if HWY_TARGETS & HWY_AVX3
  static constexpr Kernels vnni = N_AVX3::kernels_named<true>("avx512-vnni");
  static constexpr Kernels avx512 = N_AVX3::kernels_named("avx512");
  if (has_avx512 && DANWA_HAS("avx512vnni")) supported.push_back(&vnni);
  if (has_avx512) supported.push_back(&avx512);
#endif
#if HWY_TARGETS & HWY_AVX2
  static constexpr Kernels avx2 = N_AVX2::kernels_named("avx2");
  if (has_avx2) supported.push_back(&avx2);
#endif
#if HWY_TARGETS & HWY_SSE4
  static constexpr Kernels sse4 = N_SSE4::kernels_named("sse4");
  if (has_sse4) supported.push_back(&sse4);
#endif
  static constexpr Kernels baseline = HWY_STATIC_DISPATCH(kernels_named)("portable");
  supported.push_back(&baseline);
  return supported;
}

}  // namespace danwa::nn::cpu
#endif
