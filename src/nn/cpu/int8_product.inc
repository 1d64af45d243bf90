// Products with int8 weights. Each row of inputs is quantised on its own, so its result ignores the others.

constexpr int panel_vectors = 2;
constexpr int panel_width = panel_vectors * lanes;
constexpr int int8_tile_rows = lanes == 16 ? 6 : 3;  // As many as the registers hold.
constexpr int block_rows = 72;                       // Their bytes stay in the second cache.

// A lane holds four unsigned bytes of input, or four signed ones of weights. `add_quad` adds their products
// to partial sums, which `widen` turns into one sum a lane. See quantise.h for why 16 bits are enough.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
#if HWY_TARGET == HWY_AVX3
#define DANWA_X86(name) _mm512_##name
#elif HWY_TARGET == HWY_AVX2
#define DANWA_X86(name) _mm256_##name
#else
#define DANWA_X86(name) _mm_##name
#endif
HWY_INLINE Ints add_quad(Ints partial, bool first, Ints inputs, Ints weights) {
  auto pairs = DANWA_X86(maddubs_epi16)(inputs.raw, weights.raw);
  if (!first) pairs = DANWA_X86(add_epi16)(partial.raw, pairs);
  asm("" : "+v"(pairs));  // Else the compiler reorders the additions and runs out of registers.
  return Ints{pairs};
}
HWY_INLINE Ints widen(Ints partial) {
  return Ints{DANWA_X86(madd_epi16)(partial.raw, DANWA_X86(set1_epi16)(1))};
}
#undef DANWA_X86
#else
HWY_INLINE Ints add_quad(Ints partial, bool first, Ints inputs, Ints weights) {
  if (first) partial = hn::Zero(ints);
  DANWA_UNROLL for (int shift = 0; shift < 32; shift += 8) {
    const Ints byte = hn::And(hn::ShiftRightSame(inputs, shift), hn::Set(ints, 255));
    partial = hn::Add(partial, hn::Mul(byte, hn::ShiftRight<24>(hn::ShiftLeftSame(weights, 24 - shift))));
  }
  return partial;
}
HWY_INLINE Ints widen(Ints partial) { return partial; }
#endif

/// Both steps in one instruction. Not the intrinsic: no target of Highway 1.0.3 enables it.
template <class Vector>
HWY_INLINE Vector add_quad_vnni(Vector sum, Vector inputs, Vector weights) {
  asm("vpdpbusd %[signed_bytes], %[unsigned_bytes], %[sum]"
      : [sum] "+v"(sum.raw)
      : [unsigned_bytes] "v"(inputs.raw), [signed_bytes] "v"(weights.raw));
  return sum;
}

/// A row of inputs is `least + step * byte`.
struct RowScale {
  float least;
  float step;

  /// Zero falls on a byte, so that the many values near it share no error. That may cost one step of the
  /// range.
  static RowScale between(float lowest, float highest) {
    const float step = std::max((highest - lowest) / 254, 1e-30F);
    return {-std::ceil(-lowest / step) * step, step};
  }
  /// A value over `step`, plus this, has its byte as the lowest of the float's own.
  float shifted_zero() const { return rounding_shift - least / step; }
};

RowScale quantise_row(const float* row, int depth, std::uint8_t* out) {
  constexpr int vectors = quantised_run / lanes;
  Floats low[vectors];
  Floats high[vectors];
  DANWA_UNROLL for (int v = 0; v < vectors; ++v) low[v] = high[v] = splat(0);
  for (int c = 0; c < depth; c += quantised_run) {
    DANWA_UNROLL for (int v = 0; v < vectors; ++v) {
      low[v] = hn::Min(low[v], load(row + c + v * lanes));
      high[v] = hn::Max(high[v], load(row + c + v * lanes));
    }
  }
  DANWA_UNROLL for (int v = 1; v < vectors; ++v) {
    low[0] = hn::Min(low[0], low[v]);
    high[0] = hn::Max(high[0], high[v]);
  }
  const RowScale scale = RowScale::between(hn::GetLane(hn::MinOfLanes(floats, low[0])),
                                           hn::GetLane(hn::MaxOfLanes(floats, high[0])));
  const Floats zero = splat(scale.shifted_zero());
  const Floats factor = splat(1 / scale.step);
  const hn::Rebind<std::uint8_t, decltype(floats)> bytes;
  const hn::RebindToUnsigned<decltype(floats)> words;
  _Pragma("GCC unroll 2") for (int c = 0; c < depth; c += lanes) {
    const Floats shifted = hn::MulAdd(load(row + c), factor, zero);
    hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(words, shifted)), bytes, out + c);
  }
  return scale;
}

/// The sums of `rows` rows of bytes with one panel. Meanwhile it fetches a little from `ahead`.
template <int rows, bool vnni>
HWY_INLINE void int8_tile(const std::uint8_t* inputs, int depth, const std::int32_t* panel,
                          const std::int8_t* ahead, std::int32_t* out) {
  Ints sums[rows][panel_vectors];
  Ints partial[rows][panel_vectors];
  DANWA_UNROLL for (int r = 0; r < rows; ++r) {
    DANWA_UNROLL for (int v = 0; v < panel_vectors; ++v) sums[r][v] = partial[r][v] = hn::Zero(ints);
  }
  for (int run = 0; run < depth; run += quantised_run) {
    __builtin_prefetch(ahead + run, 0, 2);
    DANWA_UNROLL for (int k = 0; k < quantised_run; k += 4, panel += panel_width) {
      DANWA_UNROLL for (int r = 0; r < rows; ++r) {
        std::int32_t quad = 0;
        std::memcpy(&quad, inputs + r * depth + run + k, sizeof quad);
        DANWA_UNROLL for (int v = 0; v < panel_vectors; ++v) {
          const Ints weights = hn::Load(ints, panel + v * lanes);
          if constexpr (vnni) {
            sums[r][v] = add_quad_vnni(sums[r][v], hn::Set(ints, quad), weights);
          } else {
            partial[r][v] = add_quad(partial[r][v], k == 0, hn::Set(ints, quad), weights);
            if (k + 4 == quantised_run) sums[r][v] = hn::Add(sums[r][v], widen(partial[r][v]));
          }
        }
      }
    }
  }
  DANWA_UNROLL for (int r = 0; r < rows; ++r) {
    DANWA_UNROLL for (int v = 0; v < panel_vectors; ++v)
        hn::Store(sums[r][v], ints, out + r * panel_width + v * lanes);
  }
}

template <bool vnni>
HWY_NOINLINE void multiply_panel(const std::uint8_t* inputs, int rows, int depth, const std::int8_t* panel,
                                 std::int32_t* sums) {
  const auto* quads = reinterpret_cast<const std::int32_t*>(panel);
  const std::int8_t* ahead = panel + panel_width * depth;
  int r = 0;
  for (; r + int8_tile_rows <= rows; r += int8_tile_rows, ahead += depth) {
    int8_tile<int8_tile_rows, vnni>(inputs + r * depth, depth, quads, ahead, sums + r * panel_width);
  }
  for (; r < rows; ++r) int8_tile<1, vnni>(inputs + r * depth, depth, quads, ahead, sums + r * panel_width);
}

/// How many of the rows that are left make the next block, so that the blocks are of like size.
int next_block(int left) {
  return std::min(left, round_up(left / ((left + block_rows - 1) / block_rows), int8_tile_rows));
}

/// The rows of `y` from `first` on, one for each of the scales.
template <bool vnni>
HWY_INLINE void multiply_block(const std::uint8_t* bytes, std::span<const RowScale> scales, int depth,
                               const Panels& weights, const Epilogue epilogue, int first, Matrix& y) {
  const int rows = static_cast<int>(scales.size());
  const int stride = y.stride;
  alignas(64) std::int32_t sums[block_rows * panel_width];
  for (int column = 0; column < stride; column += panel_width) {
    multiply_panel<vnni>(bytes, rows, depth, weights.bytes.data() + static_cast<std::size_t>(column) * depth,
                         sums);
    for (int c = column; c < std::min(column + panel_width, stride); c += lanes) {
      const Floats scale = load(weights.scales.row(0) + c);
      const Floats total = load(weights.scales.row(1) + c);
      float* out = y.row(first) + c;
      for (int r = 0; r < rows; ++r, out += stride) {
        const Floats sum = hn::ConvertTo(floats, hn::Load(ints, sums + r * panel_width + c - column));
        const Floats value = hn::MulAdd(sum, splat(scales[r].step), hn::Mul(total, splat(scales[r].least)));
        __builtin_prefetch(out + panel_width, 1);
        store(finish(hn::Mul(value, scale), epilogue, first + r, c), out);
      }
    }
  }
}

template <bool vnni>
void int8_product(const Matrix& x, const Panels& weights, const Epilogue& epilogue, Matrix& y) {
  const int depth = x.stride;
  const Buffer<std::uint8_t> bytes(static_cast<std::size_t>(std::min(x.rows, block_rows)) * depth);
  RowScale scales[block_rows];
  for (int first = 0, rows = 0; first < x.rows; first += rows) {
    rows = next_block(x.rows - first);
    for (int r = 0; r < rows; ++r)
      scales[r] = quantise_row(x.row(first + r), depth, bytes.data() + r * depth);
    multiply_block<vnni>(bytes.data(), std::span(scales, rows), depth, weights, epilogue, first, y);
  }
}
