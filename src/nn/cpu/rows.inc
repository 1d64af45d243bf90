// Work on one row at a time.

void layer_norm(const Matrix& x, const float* gain, const float* bias, float epsilon, Matrix& y) {
  const int stride = x.stride;
  const auto count = static_cast<float>(x.columns);
  for (int r = 0; r < x.rows; ++r) {
    const float* row = x.row(r);
    Floats sum = splat(0);
    for (int c = 0; c < stride; c += lanes) sum = hn::Add(sum, load(row + c));
    const float mean = bias == nullptr ? 0 : sum_of(sum) / count;
    Floats squares = splat(0);
    for (int c = 0; c < stride; c += lanes) {
      const Floats centred = hn::Sub(load(row + c), splat(mean));
      squares = hn::MulAdd(centred, centred, squares);
    }
    const float of_padding = static_cast<float>(stride - x.columns) * mean * mean;
    const Floats factor =
        splat(1 / std::sqrt(std::max(sum_of(squares) - of_padding, 0.0F) / count + epsilon));
    float* out = y.row(r);
    for (int c = 0; c < stride; c += lanes) {
      const Floats normal = hn::Mul(hn::Sub(load(row + c), splat(mean)), factor);
      store(hn::MulAdd(normal, load(gain + c), bias == nullptr ? splat(0) : load(bias + c)), out + c);
    }
  }
}

void lstm_cell(const float* gates, int width, float* cell, float* hidden) {
  for (int c = 0; c < width; c += lanes) {
    const Floats input = hn::Mul(sigmoid(load(gates + c)), hyperbolic_tangent(load(gates + 2 * width + c)));
    const Floats state = hn::MulAdd(sigmoid(load(gates + width + c)), load(cell + c), input);
    store(state, cell + c);
    store(hn::Mul(sigmoid(load(gates + 3 * width + c)), hyperbolic_tangent(state)), hidden + c);
  }
}

template <int vectors>
HWY_INLINE void sum_columns(const float* const* rows, const float* factors, int count, int column,
                            float* out) {
  Floats sums[vectors];
  DANWA_UNROLL for (Floats& sum : sums) sum = splat(0);
  for (int i = 0; i < count; ++i) {
    DANWA_UNROLL for (int v = 0; v < vectors; ++v) {
      sums[v] = hn::MulAdd(load(rows[i] + column + v * lanes), splat(factors[i]), sums[v]);
    }
  }
  DANWA_UNROLL for (int v = 0; v < vectors; ++v) store(sums[v], out + column + v * lanes);
}

void weighted_sum(const float* const* rows, const float* factors, int count, int stride, float* sum) {
  int column = 0;
  for (; column + 8 * lanes <= stride; column += 8 * lanes) sum_columns<8>(rows, factors, count, column, sum);
  for (; column < stride; column += lanes) sum_columns<1>(rows, factors, count, column, sum);
}

float dot(const float* a, const float* b, int stride) {
  // Several sums, so that no multiplication waits for the one before.
  Floats sums[4] = {splat(0), splat(0), splat(0), splat(0)};
  int c = 0;
  for (; c + 4 * lanes <= stride; c += 4 * lanes) {
    DANWA_UNROLL for (int v = 0; v < 4; ++v) {
      sums[v] = hn::MulAdd(load(a + c + v * lanes), load(b + c + v * lanes), sums[v]);
    }
  }
  for (; c < stride; c += lanes) sums[0] = hn::MulAdd(load(a + c), load(b + c), sums[0]);
  return sum_of(hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])));
}

void multiply(const Matrix& a, const Matrix& b, Matrix& product) {
  for (int r = 0; r < a.rows; ++r) {
    for (int c = 0; c < a.stride; c += lanes) {
      store(hn::Mul(load(a.row(r) + c), b.columns == 1 ? splat(*b.row(r)) : load(b.row(r) + c)),
            product.row(r) + c);
    }
  }
}
