// Int8 weights made afresh for each product, as training needs them.

/// The largest sum of a group's positive or negative values in each column; see quantise.h.
Matrix largest_group_sums(const Matrix& x) {
  Matrix largest(1, x.columns);
  std::fill_n(largest.row(0), largest.stride, 1e-20F);
  for (int run = 0; run < x.rows; run += quantised_run) {
    const int rows = std::min(quantised_run, x.rows - run);
    for (int c = 0; c < x.stride; c += lanes) {
      Floats most = load(largest.row(0) + c);
      for (int group = 0; group < 4; group += 2) {
        Floats sum = splat(0);
        Floats size = splat(0);
        DANWA_UNROLL for (int i = 0; i < quantised_run / 2; ++i) {
          const int r = i / 2 * 4 + group + i % 2;
          const Floats value = r < rows ? load(x.row(run + r) + c) : splat(0);
          sum = hn::Add(sum, value);
          size = hn::Add(size, hn::Abs(value));
        }
        most = hn::Max(most, hn::Mul(hn::Add(size, hn::Abs(sum)), splat(0.5F)));
      }
      store(most, largest.row(0) + c);
    }
  }
  return largest;
}

Panels pack_columns(const Matrix& x) {
  // Rounding adds at most a half to each of a group's eight values.
  constexpr float limit = quantised_group_limit - quantised_run / 4.0F;
  const std::size_t depth = round_up(x.rows);
  const int outputs = round_up(x.stride, panel_width);
  Panels panels{Buffer<std::int8_t>(outputs * depth), Matrix(2, outputs)};
  std::fill_n(panels.scales.row(0), 2 * outputs, 0.0F);
  if (outputs > x.stride)
    std::fill_n(panels.bytes.data() + (outputs - panel_width) * depth, panel_width * depth, 0);
  const Matrix largest = largest_group_sums(x);
  auto* quads = reinterpret_cast<std::int32_t*>(panels.bytes.data());
  for (int run = 0; run < x.rows; run += quantised_run) {
    for (int c = 0; c < x.stride; c += lanes) {
      const Floats factor = hn::Div(splat(limit), load(largest.row(0) + c));
      std::int32_t* out = quads + ((c - c % panel_width) * depth + run * panel_width) / 4 + c % panel_width;
      Ints total = hn::Zero(ints);
      DANWA_UNROLL for (int k = 0; k < quantised_run; k += 4, out += panel_width) {
        Ints quad = hn::Zero(ints);
        DANWA_UNROLL for (int i = 0; i < 4; ++i) {
          const Floats value = run + k + i < x.rows ? load(x.row(run + k + i) + c) : splat(0);
          const Ints whole = hn::NearestInt(hn::Mul(value, factor));
          total = hn::Add(total, whole);
          quad = hn::Or(quad, hn::ShiftLeftSame(hn::And(whole, hn::Set(ints, 255)), 8 * i));
        }
        hn::Store(quad, ints, out);
      }
      store(hn::Div(splat(1), factor), panels.scales.row(0) + c);
      store(hn::Add(load(panels.scales.row(1) + c), hn::ConvertTo(floats, total)), panels.scales.row(1) + c);
    }
  }
  return panels;
}

Matrix transposed(const Matrix& x) {
  constexpr int tile = 16;
  Matrix y(x.columns, x.rows);
  for (int first = 0; first < x.rows; first += tile) {
    const int rows = std::min(tile, x.rows - first);
    const float* in = x.row(first);
    const std::size_t stride = x.stride;
    for (int c = 0; c < x.columns; ++c) {
      float* out = y.row(c) + first;
      DANWA_UNROLL for (int r = 0; r < rows; ++r) out[r] = in[r * stride + c];
    }
  }
  return y;
}
