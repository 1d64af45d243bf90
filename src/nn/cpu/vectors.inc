// Vector types and functions for the kernels. kernels.cpp includes each .inc file once per instruction set.

constexpr hn::CappedTag<float, row_alignment> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

#define DANWA_UNROLL _Pragma("GCC unroll 16")

constexpr float log2_e = 1.44269504F;

HWY_INLINE Floats splat(float value) { return hn::Set(floats, value); }
HWY_INLINE Floats load(const float* at) { return hn::Load(floats, at); }
HWY_INLINE void store(Floats value, float* at) { hn::Store(value, floats, at); }
HWY_INLINE float sum_of(Floats value) { return hn::GetLane(hn::SumOfLanes(floats, value)); }

template <class... Rest>
HWY_INLINE Floats polynomial(Floats x, float constant, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return splat(constant);
  } else {
    return hn::MulAdd(polynomial(x, rest...), x, splat(constant));
  }
}

// Adding this to a small float rounds it to an integer, which then stands in the low bits.
constexpr float rounding_shift = 0x1.8p23F;

/// 2^x for x up to 60, within 4e-6 of its value. It stops at 2^-60, since denormal numbers are slow.
HWY_INLINE Floats power_of_two(Floats x) {
  x = hn::Max(x, splat(-60));
  const Floats shifted = hn::Add(x, splat(rounding_shift));
  const Floats fraction = hn::Sub(x, hn::Sub(shifted, splat(rounding_shift)));
  const Floats power =
      polynomial(fraction, 1, 0.69314718F, 0.24022651F, 0.05550411F, 0.00961813F, 0.00133336F);
  return hn::BitCast(floats,
                     hn::Add(hn::BitCast(ints, power), hn::ShiftLeft<23>(hn::BitCast(ints, shifted))));
}

HWY_INLINE Floats sigmoid(Floats x) {
  return hn::Div(splat(1), hn::Add(splat(1), power_of_two(hn::Min(hn::Mul(x, splat(-log2_e)), splat(60)))));
}

HWY_INLINE Floats hyperbolic_tangent(Floats x) {
  return hn::MulSub(sigmoid(hn::Add(x, x)), splat(2), splat(1));
}

/// Twice the normal tail beyond `size` is one over this, within 1.5e-7 (Abramowitz and Stegun 26.2.19).
HWY_INLINE Floats tail_divisor(Floats size) {
  Floats power = polynomial(size, 1, 0.0498673470F, 0.0211410061F, 0.0032776263F, 0.0000380036F,
                            0.0000488906F, 0.0000053830F);
  DANWA_UNROLL for (int i = 0; i < 4; ++i) power = hn::Mul(power, power);
  return power;
}

/// x Φ(x).
HWY_INLINE Floats gelu(Floats x) {
  const Floats size = hn::Min(hn::Abs(x), splat(8));
  return hn::NegMulAdd(hn::Div(size, tail_divisor(size)), splat(0.5F), hn::Max(x, splat(0)));
}

HWY_INLINE Floats finish(Floats sum, const Epilogue& epilogue, int row, int column) {
  if (epilogue.bias != nullptr) sum = hn::Add(sum, load(epilogue.bias + column));
  if (epilogue.addend != nullptr) sum = hn::Add(sum, load(epilogue.addend->row(row) + column));
  if (epilogue.activation == Activation::none) return sum;
  if (epilogue.activation == Activation::gelu) return gelu(sum);
  if (epilogue.activation == Activation::relu) return hn::Max(sum, splat(0));
  if (epilogue.activation == Activation::tanh) return hyperbolic_tangent(sum);
  return epilogue.activation == Activation::silu ? hn::Mul(sum, sigmoid(sum)) : sigmoid(sum);
}
