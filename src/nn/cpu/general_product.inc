// Products of floats in any layout, as gradients need them. LibTorch's own run at a quarter of this speed on
// processors that MKL was not tuned for.

/// Copies the columns of `x`, whose rows are contiguous, to rows of `out`.
void copy_turned(const Strided& x, float* out, std::ptrdiff_t out_step) {
  int rows = 0;
  int columns = 0;
#if HWY_TARGET != HWY_SCALAR
  constexpr hn::Full128<float> four;
  constexpr hn::Full128<std::uint64_t> pairs;
  rows = x.rows / 4 * 4;
  columns = x.columns / 4 * 4;
  // Bands of a cache line, so that each line of the result is written at once.
  for (int band = 0; band < rows; band += row_alignment) {
    for (int c = 0; c < columns; c += 4) {
      for (int r = band; r < std::min(rows, band + row_alignment); r += 4) {
        hn::Vec<decltype(pairs)> mixed[4];
        DANWA_UNROLL for (int i = 0; i < 4; i += 2) {
          const auto upper = hn::LoadU(four, x.first + (r + i) * x.row_step + c);
          const auto lower = hn::LoadU(four, x.first + (r + i + 1) * x.row_step + c);
          mixed[i] = hn::BitCast(pairs, hn::InterleaveLower(four, upper, lower));
          mixed[i + 1] = hn::BitCast(pairs, hn::InterleaveUpper(four, upper, lower));
        }
        DANWA_UNROLL for (int i = 0; i < 2; ++i) {
          float* to = out + (c + 2 * i) * out_step + r;
          hn::StoreU(hn::BitCast(four, hn::InterleaveLower(pairs, mixed[i], mixed[i + 2])), four, to);
          hn::StoreU(hn::BitCast(four, hn::InterleaveUpper(pairs, mixed[i], mixed[i + 2])), four,
                     to + out_step);
        }
      }
    }
  }
#endif
  for (int r = 0; r < x.rows; ++r) {
    for (int c = r < rows ? columns : 0; c < x.columns; ++c) out[c * out_step + r] = *x.at(r, c);
  }
}

/// `rows` rows of y from `first` on, which is at most `vectors` wide. The rows of `b` are whole vectors.
template <int rows, int vectors>
HWY_INLINE void general_tile(const Strided& a, const Strided& b, const Strided& y, int first, bool add) {
  Floats sums[rows][vectors];
  DANWA_UNROLL for (auto& row : sums) { DANWA_UNROLL for (Floats& sum : row) sum = splat(0); }
  const float* left = a.at(first, 0);
  const float* right = b.first;
  for (int k = 0; k < b.rows; ++k, left += a.column_step, right += b.row_step) {
    DANWA_UNROLL for (int r = 0; r < rows; ++r) {
      const Floats factor = splat(left[r * a.row_step]);
      DANWA_UNROLL for (int v = 0; v < vectors; ++v) {
        sums[r][v] = hn::MulAdd(factor, hn::LoadU(floats, right + v * lanes), sums[r][v]);
      }
    }
  }
  DANWA_UNROLL for (int r = 0; r < rows; ++r) {
    float* out = y.at(first + r, 0);
    if (y.columns == vectors * lanes) {
      DANWA_UNROLL for (int v = 0; v < vectors; ++v, out += lanes) {
        hn::StoreU(add ? hn::Add(sums[r][v], hn::LoadU(floats, out)) : sums[r][v], floats, out);
      }
    } else {
      alignas(64) float whole[vectors * lanes];
      DANWA_UNROLL for (int v = 0; v < vectors; ++v) store(sums[r][v], whole + v * lanes);
      for (int c = 0; c < y.columns; ++c) out[c] = add ? out[c] + whole[c] : whole[c];
    }
  }
}

template <int vectors>
HWY_NOINLINE void general_panel(const Strided a, const Strided b, const Strided y, bool add) {
  constexpr int rows = std::min(8, (lanes == 16 ? 24 : 12) / vectors);  // As many as the registers hold.
  int r = 0;
  for (; r + rows <= y.rows; r += rows) general_tile<rows, vectors>(a, b, y, r, add);
  for (; r + 2 <= y.rows; r += 2) general_tile<2, vectors>(a, b, y, r, add);
  if (r < y.rows) general_tile<1, vectors>(a, b, y, r, add);
}

template <int vectors>
void general_panels(const Strided& a, const Strided& b, const Strided& y, bool add) {
  constexpr int width = vectors * lanes;
  constexpr int most_depth = 6144 / width;  // The panel stays in the first cache,
  constexpr int most_rows = 96;             // and these rows of `a` and `y` in the second.
  constexpr int least_rows_to_copy = 12;
  alignas(64) float copy[most_depth * width];
  for (int r = 0; r < y.rows; r += most_rows) {
    const int rows = std::min(most_rows, y.rows - r);
    for (int k = 0; k < b.rows; k += most_depth) {
      const int depth = std::min(most_depth, b.rows - k);
      for (int c = 0; c < y.columns; c += width) {
        const int columns = std::min(width, y.columns - c);
        Strided panel{b.at(k, c), depth, columns, b.row_step, b.column_step};
        if (b.column_step != 1 || columns < width || (rows >= least_rows_to_copy && b.row_step > width)) {
          if (columns < width) std::fill_n(copy, depth * width, 0.0F);
          if (b.column_step != 1) copy_turned(panel.turned(), copy, width);
          for (int i = 0; b.column_step == 1 && i < depth; ++i) {
            if (columns < width) std::copy_n(panel.at(i, 0), columns, copy + i * width);
            if (columns == width) std::memcpy(copy + i * width, panel.at(i, 0), sizeof(float) * width);
          }
          panel = {copy, depth, width, width};
        }
        general_panel<vectors>({a.at(r, k), rows, depth, a.row_step, a.column_step}, panel,
                               {y.at(r, c), rows, columns, y.row_step}, add || k > 0);
      }
    }
  }
}

void general_product(const Strided& a, const Strided& b, const Strided& y, bool add) {
  constexpr int most_vectors = lanes == 16 ? 4 : 2;
  if (y.columns <= lanes) return general_panels<1>(a, b, y, add);
  if (y.columns <= 2 * lanes) return general_panels<2>(a, b, y, add);
  general_panels<most_vectors>(a, b, y, add);
}
