// Products with float weights: the output layers, and models that are not quantised.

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
