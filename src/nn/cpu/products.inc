// Matrix products: int8 for the large layers, float for the rest.

constexpr int panel_vectors = 2;
constexpr int panel_width = panel_vectors * lanes;
constexpr int quads_per_run = quantised_run / 4;
constexpr int block_rows = 64;  // Their sums for one panel stay in the first cache.

HWY_INLINE Floats finish(Floats sum, const Epilogue& epilogue, int row, int column) {
  if (epilogue.bias != nullptr) sum = hn::Add(sum, load(epilogue.bias + column));
  if (epilogue.addend != nullptr) sum = hn::Add(sum, load(epilogue.addend->row(row) + column));
  return epilogue.gelu ? gelu(sum) : sum;
}

/// `sum` plus, in each lane, the products of a run of 16 unsigned input bytes with 16 signed weights. Each
/// vector holds four of the bytes in every lane. See quantise.h for why 16-bit sums are safe.
template <bool vnni>
HWY_INLINE Ints add_run(Ints sum, const Ints (&inputs)[quads_per_run], const Ints (&weights)[quads_per_run]) {
#if HWY_TARGET == HWY_AVX3
  if constexpr (vnni) {
    // Not the intrinsic: Highway 1.0.3 has no target that enables it, and its nearest needs more than VNNI.
    DANWA_UNROLL for (int q = 0; q < quads_per_run; ++q) {
      asm("vpdpbusd %[signed_bytes], %[unsigned_bytes], %[sum]"
          : [sum] "+v"(sum.raw)
          : [unsigned_bytes] "v"(inputs[q].raw), [signed_bytes] "v"(weights[q].raw));
    }
    return sum;
  }
#endif
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
#if HWY_TARGET == HWY_AVX3
#define DANWA_X86(name) _mm512_##name
#elif HWY_TARGET == HWY_AVX2
#define DANWA_X86(name) _mm256_##name
#else
#define DANWA_X86(name) _mm_##name
#endif
  auto pairs = DANWA_X86(maddubs_epi16)(inputs[0].raw, weights[0].raw);
  DANWA_UNROLL for (int q = 1; q < quads_per_run; ++q) {
    // No sum saturates; the saturating add only keeps the compiler from reordering them and spilling.
    pairs = DANWA_X86(adds_epi16)(pairs, DANWA_X86(maddubs_epi16)(inputs[q].raw, weights[q].raw));
  }
  return hn::Add(sum, Ints{DANWA_X86(madd_epi16)(pairs, DANWA_X86(set1_epi16)(1))});
#undef DANWA_X86
#else
  DANWA_UNROLL for (int q = 0; q < quads_per_run; ++q) {
    DANWA_UNROLL for (int shift = 0; shift < 32; shift += 8) {
      const Ints byte = hn::And(hn::ShiftRightSame(inputs[q], shift), hn::Set(ints, 255));
      sum = hn::Add(sum, hn::Mul(byte, hn::ShiftRight<24>(hn::ShiftLeftSame(weights[q], 24 - shift))));
    }
  }
  return sum;
#endif
}

/// Input rows as bytes, laid out by run, then row: a value is `least + step * byte`.
struct ByteRows {
  int rows = 0;
  Buffer<std::uint8_t> bytes;
  float least[block_rows];
  float step[block_rows];
};

void quantise_rows(const Matrix& x, int first, ByteRows& block) {
  const hn::Rebind<std::uint8_t, decltype(floats)> bytes;
  const int depth = x.stride;
  const int rows = block.rows;
  for (int r = 0; r < rows; ++r) {
    const float* row = x.row(first + r);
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
    const float least = block.least[r] = hn::GetLane(hn::MinOfLanes(floats, low[0]));
    const float step = block.step[r] =
        std::max((hn::GetLane(hn::MaxOfLanes(floats, high[0])) - least) / 255, 1e-20F);
    const Floats factor = splat(1 / step);
    const Floats offset = splat(0.5F - least / step);
    std::uint8_t* out = block.bytes.data() + r * quantised_run;
    for (int c = 0; c < depth; c += quantised_run, out += rows * quantised_run) {
      DANWA_UNROLL for (int v = 0; v < vectors; ++v) {
        const Ints whole = hn::ConvertTo(ints, hn::MulAdd(load(row + c + v * lanes), factor, offset));
        hn::StoreU(hn::DemoteTo(bytes, whole), bytes, out + v * lanes);
      }
    }
  }
}

/// The weights of one run stay in registers while the rows pass, so each is loaded once for a block.
template <bool vnni>
HWY_NOINLINE void multiply_panel(const std::uint8_t* HWY_RESTRICT inputs, int rows, int runs,
                                 const std::int32_t* HWY_RESTRICT panel, std::int32_t* HWY_RESTRICT sums) {
  std::fill_n(sums, rows * panel_width, 0);
  for (int run = 0; run < runs; ++run) {
    Ints weights[panel_vectors][quads_per_run];
    DANWA_UNROLL for (int q = 0; q < quads_per_run; ++q) {
      hwy::Prefetch(panel + 2 * quads_per_run * panel_width);
      DANWA_UNROLL for (int v = 0; v < panel_vectors; ++v, panel += lanes) weights[v][q] =
          hn::Load(ints, panel);
    }
    std::int32_t* sum = sums;
    _Pragma("GCC unroll 4") for (int r = 0; r < rows; ++r, inputs += quantised_run) {
      Ints quads[quads_per_run];
      DANWA_UNROLL for (int q = 0; q < quads_per_run; ++q) {
        std::int32_t quad = 0;
        std::memcpy(&quad, inputs + 4 * q, sizeof quad);
        quads[q] = hn::Set(ints, quad);
      }
      DANWA_UNROLL for (int v = 0; v < panel_vectors; ++v, sum += lanes) {
        hn::Store(add_run<vnni>(hn::Load(ints, sum), quads, weights[v]), ints, sum);
      }
    }
  }
}

template <bool vnni>
void int8_product(const Matrix& x, const Panels& weights, const Epilogue& given, Matrix& y) {
  const Epilogue epilogue = given;
  const int blocks = (x.rows + block_rows - 1) / block_rows;
  ByteRows block;
  block.bytes = Buffer<std::uint8_t>(static_cast<std::size_t>(std::min(x.rows, block_rows)) * x.stride);
  alignas(64) std::int32_t sums[block_rows * panel_width];
  for (int b = 0, first = 0; b < blocks; ++b, first += block.rows) {
    block.rows = (x.rows - first) / (blocks - b);
    quantise_rows(x, first, block);
    for (int column = 0; column < y.stride; column += panel_width) {
      const std::int8_t* panel = weights.bytes.data() + static_cast<std::size_t>(column) * x.stride;
      multiply_panel<vnni>(block.bytes.data(), block.rows, x.stride / quantised_run,
                           reinterpret_cast<const std::int32_t*>(panel), sums);
      for (int c = column; c < std::min(column + panel_width, y.stride); c += lanes) {
        const Floats scale = load(weights.scales.row(0) + c);
        const Floats total = load(weights.scales.row(1) + c);
        const int stride = y.stride;
        float* out = y.row(first) + c;
        for (int r = 0, rows = block.rows; r < rows; ++r, out += stride) {
          const Floats sum = hn::ConvertTo(floats, hn::Load(ints, sums + r * panel_width + c - column));
          const Floats value = hn::MulAdd(sum, splat(block.step[r]), hn::Mul(total, splat(block.least[r])));
          hwy::Prefetch(out + panel_width);
          store(finish(hn::Mul(value, scale), epilogue, first + r, c), out);
        }
      }
    }
  }
}

/// Dot products of four rows with `outputs` rows of weights. Past the last row, it is taken again.
template <int outputs>
HWY_INLINE void dot_tile(const Matrix& x, int first, const Matrix& weights, int column, Matrix& y) {
  constexpr int rows = 4;
  int index[rows];
  Floats sums[rows][outputs];
  DANWA_UNROLL for (int r = 0; r < rows; ++r) {
    index[r] = std::min(first + r, x.rows - 1);
    DANWA_UNROLL for (int o = 0; o < outputs; ++o) sums[r][o] = splat(0);
  }
  for (int c = 0; c < x.stride; c += lanes) {
    DANWA_UNROLL for (int r = 0; r < rows; ++r) {
      DANWA_UNROLL for (int o = 0; o < outputs; ++o) {
        sums[r][o] = hn::MulAdd(load(x.row(index[r]) + c), load(weights.row(column + o) + c), sums[r][o]);
      }
    }
  }
  DANWA_UNROLL for (int r = 0; r < rows; ++r) {
    DANWA_UNROLL for (int o = 0; o < outputs; ++o) y.row(index[r])[column + o] = sum_of(sums[r][o]);
  }
}

void float_product(const Matrix& x, const Matrix& weights, const Epilogue& epilogue, Matrix& y) {
  for (int first = 0; first < x.rows; first += 16) {
    const int end = std::min(first + 16, x.rows);
    int column = 0;
    for (; column + 3 <= y.columns; column += 3) {
      for (int r = first; r < end; r += 4) dot_tile<3>(x, r, weights, column, y);
    }
    for (; column < y.columns; ++column) {
      for (int r = first; r < end; r += 4) dot_tile<1>(x, r, weights, column, y);
    }
    for (int r = first; r < end; ++r) {
      for (int c = 0; c < y.columns; c += lanes)
        store(finish(load(y.row(r) + c), epilogue, r, c), y.row(r) + c);
    }
  }
}
