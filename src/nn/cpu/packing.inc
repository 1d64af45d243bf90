// Int8 products whose sides are made afresh from columns, as training needs them.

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

template <bool vnni>
void turned_int8_product(const Matrix& x, const Panels& weights, Matrix& y) {
  Matrix limits(2, x.columns);
  float* const low = limits.row(0);
  float* const high = limits.row(1);
  std::fill_n(low, 2 * limits.stride, 0.0F);
  for (int r = 0; r < x.rows; ++r) {
    for (int c = 0; c < x.columns; c += lanes) {
      store(hn::Min(load(low + c), load(x.row(r) + c)), low + c);
      store(hn::Max(load(high + c), load(x.row(r) + c)), high + c);
    }
  }
  std::vector<RowScale> scales(x.columns);
  Matrix lines(2, x.columns);
  for (int c = 0; c < x.columns; ++c) {
    scales[c] = RowScale::between(low[c], high[c]);
    lines.row(0)[c] = 1 / scales[c].step;
    lines.row(1)[c] = scales[c].shifted_zero();
  }
  // Four bytes of a column are put together first, so that only a quarter as many words have to be turned.
  const int depth = round_up(x.rows);
  Matrix quads(depth / 4, x.columns);
  for (int r = 0; r < depth; r += 4) {
    const float* rows[4];
    DANWA_UNROLL for (int i = 0; i < 4; ++i) rows[i] =
        x.row(std::min(r + i, x.rows - 1));  // Weights are 0 there.
    for (int c = 0; c < x.columns; c += lanes) {
      Ints quad = hn::Zero(ints);
      DANWA_UNROLL for (int i = 0; i < 4; ++i) {
        const Floats shifted = hn::MulAdd(load(rows[i] + c), load(lines.row(0) + c), load(lines.row(1) + c));
        quad =
            hn::Or(quad, hn::ShiftLeftSame(hn::And(hn::BitCast(ints, shifted), hn::Set(ints, 255)), 8 * i));
      }
      store(hn::BitCast(floats, quad), quads.row(r / 4) + c);
    }
  }
  const Buffer<float> bytes(static_cast<std::size_t>(block_rows) * quads.rows);
  for (int first = 0, rows = 0; first < x.columns; first += rows) {
    rows = next_block(x.columns - first);
    copy_turned({quads.first + first, quads.rows, rows, quads.stride}, bytes.data(), quads.rows);
    multiply_block<vnni>(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                         std::span(scales).subspan(first, rows), depth, weights, {}, first, y);
  }
}

Matrix transposed(const Matrix& x) {
  Matrix y(x.columns, x.rows);
  copy_turned({x.first, x.rows, x.columns, x.stride}, y.first, y.stride);
  return y;
}
