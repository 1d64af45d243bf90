// Self-attention. A vector holds several queries, so a softmax runs down the rows and needs no shuffles.

constexpr int query_vectors = 3;
constexpr int query_width = query_vectors * lanes;
constexpr int tile_rows = 4;

/// out[r][query] = Σ_d a[r * row_step + d * depth_step] * b[d][query], for four rows.
HWY_INLINE void query_tile(const float* a, int row_step, int depth_step, int depth, const float* b,
                           float* out) {
  Floats sums[tile_rows][query_vectors];
  DANWA_UNROLL for (auto& row : sums) { DANWA_UNROLL for (Floats& sum : row) sum = splat(0); }
  _Pragma("GCC unroll 2") for (int d = 0; d < depth; ++d, a += depth_step, b += query_width) {
    DANWA_UNROLL for (int r = 0; r < tile_rows; ++r) {
      const Floats factor = splat(a[r * row_step]);
      DANWA_UNROLL for (int v = 0; v < query_vectors; ++v) sums[r][v] =
          hn::MulAdd(factor, load(b + v * lanes), sums[r][v]);
    }
  }
  DANWA_UNROLL for (auto& row : sums) {
    DANWA_UNROLL for (const Floats& sum : row) {
      store(sum, out);
      out += lanes;
    }
  }
}

/// Replaces base-2 scores by their powers, less the largest, and gives one over each query's total.
HWY_INLINE void exponentiate(float* scores, int keys, float* reciprocals) {
  Floats largest[query_vectors];
  Floats total[query_vectors];
  DANWA_UNROLL for (int v = 0; v < query_vectors; ++v) {
    largest[v] = load(scores + v * lanes);
    total[v] = splat(0);
  }
  const float* end = scores + keys * query_width;
  for (const float* row = scores; row < end; row += query_width) {
    DANWA_UNROLL for (int v = 0; v < query_vectors; ++v) largest[v] =
        hn::Max(largest[v], load(row + v * lanes));
  }
  for (float* row = scores; row < end; row += query_width) {
    DANWA_UNROLL for (int v = 0; v < query_vectors; ++v) {
      const Floats power = power_of_two(hn::Sub(load(row + v * lanes), largest[v]));
      store(power, row + v * lanes);
      total[v] = hn::Add(total[v], power);
    }
  }
  DANWA_UNROLL for (int v = 0; v < query_vectors; ++v)
      store(hn::Div(splat(1), total[v]), reciprocals + v * lanes);
}

void attention(const Matrix& projections, int length, int heads, Matrix& y) {
  const int width = y.columns;
  const int size = width / heads;
  const int padded = round_up(length, tile_rows);
  const float scale = log2_e / std::sqrt(static_cast<float>(size));
  const Buffer<float> keys(padded * size);
  const Buffer<float> values(length * size);
  const Buffer<float> scores(padded * query_width);
  const Buffer<float> queries(size * query_width);
  alignas(64) float reciprocals[query_width];
  std::fill(keys.data() + length * size, keys.data() + padded * size, 0.0F);
  for (int first = 0; first < projections.rows; first += length) {
    for (int head = 0; head < width; head += size) {
      for (int t = 0; t < length; ++t) {
        const float* row = projections.row(first + t) + head;
        for (int d = 0; d < size; d += lanes) {
          store(hn::Mul(load(row + width + d), splat(scale)), keys.data() + t * size + d);
          store(load(row + 2 * width + d), values.data() + t * size + d);
        }
      }
      for (int start = 0; start < length; start += query_width) {
        float* block = queries.data();
        for (int q = 0; q < query_width; ++q) {
          const float* row = projections.row(first + std::min(start + q, length - 1)) + head;
          for (int d = 0; d < size; ++d) block[d * query_width + q] = row[d];
        }
        for (int t = 0; t < padded; t += tile_rows) {
          query_tile(keys.data() + t * size, size, 1, size, block, scores.data() + t * query_width);
        }
        exponentiate(scores.data(), length, reciprocals);
        for (int d = 0; d < size; d += tile_rows) {
          query_tile(values.data() + d, 1, size, length, scores.data(), block + d * query_width);
        }
        for (int q = 0; q < std::min(query_width, length - start); ++q) {
          float* row = y.row(first + start + q) + head;
          const float reciprocal = reciprocals[q];
          for (int d = 0; d < size; ++d) row[d] = block[d * query_width + q] * reciprocal;
        }
      }
    }
  }
}
