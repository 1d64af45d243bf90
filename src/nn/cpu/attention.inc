// Attention. A vector holds several queries, so a softmax runs down the rows and needs no shuffles.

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

/// One head's keys and values, and the weights that a tile of queries gives them.
struct Attender {
  explicit Attender(const AttentionPart& given) : part(given) {
    std::fill(keys.data() + length * size, keys.data() + padded * size, 0.0F);
    std::fill(values.data() + length * size, values.data() + padded * size, 0.0F);
  }

  int key_column(int head) const { return part.memory.columns + (head - 2 * part.heads.keys) * size; }
  int value_column(int head) const { return key_column(head + part.heads.keys); }
  /// The columns of the queries that share a head of the keys.
  Range query_columns(int head) const {
    const int run = part.heads.count / part.heads.keys * size;
    return {head * run, (head + 1) * run};
  }
  int queries_from(int start) const { return std::min(query_width, part.group.queries.end - start); }

  void load_memory(int head) const {
    for (int t = 0; t < length; ++t) {
      const float* row = part.memory.row(part.group.keys.start + t);
      for (int d = 0; d < size; d += lanes) {
        store(hn::Mul(load(row + key_column(head) + d), splat(scale * log2_e)), keys.data() + t * size + d);
        store(load(row + value_column(head) + d), values.data() + t * size + d);
      }
    }
  }

  /// out[key][query] = rows[key] · x[query] for the keys in sight.
  void multiply_rows(const Buffer<float>& rows, const Matrix& x, int start, int column, float* out) const {
    if (queries_from(start) < query_width) std::fill_n(tile.data(), size * query_width, 0.0F);
    copy_turned({x.row(start) + column, queries_from(start), size, x.stride}, tile.data(), query_width);
    for (int t = 0; t < in_sight; t += tile_rows) {
      query_tile(rows.data() + t * size, size, 1, size, tile.data(), out + t * query_width);
    }
  }

  /// y[query] = factors[query] × Σ_key weights[key][query] × rows[key].
  void sum_rows(const Buffer<float>& rows, const float* weights, const float* factors, Matrix& y, int start,
                int column) const {
    for (int d = 0; d < size; d += tile_rows) {
      query_tile(rows.data() + d, 1, size, in_sight, weights, tile.data() + d * query_width);
    }
    for (float* row = tile.data(); row < tile.data() + size * query_width; row += query_width) {
      DANWA_UNROLL for (int q = 0; q < query_width; q += lanes)
          store(hn::Mul(load(row + q), load(factors + q)), row + q);
    }
    copy_turned({tile.data(), size, queries_from(start), query_width}, y.row(start) + column, y.stride);
  }

  /// Gives `scores` and `reciprocals` for the queries from `start`.
  void weigh(int start, int column) {
    const auto seen_by = part.seen_by.subspan(part.group.keys.start, length);
    const int end = start + queries_from(start);
    if (part.group.masked) {
      in_sight =
          static_cast<int>(std::ranges::lower_bound(seen_by, end, {}, &Range::start) - seen_by.begin());
    }
    multiply_rows(keys, part.queries, start, column, scores.data());
    for (int t = 0; part.group.masked && t < in_sight; ++t) {
      if (seen_by[t].start <= start && seen_by[t].end >= end) continue;
      DANWA_UNROLL for (int q = 0; q < query_width; q += lanes) {
        const Ints query = hn::Iota(ints, start + q);
        const auto sees = hn::AndNot(hn::Lt(query, hn::Set(ints, seen_by[t].start)),
                                     hn::Lt(query, hn::Set(ints, seen_by[t].end)));
        float* at = scores.data() + t * query_width + q;
        store(hn::IfThenElse(hn::RebindMask(floats, sees), load(at), splat(-1e30F)), at);
      }
    }
    exponentiate(scores.data(), in_sight, reciprocals);
  }

  alignas(64) float reciprocals[query_width];
  const AttentionPart& part;
  const int size = part.heads.width;
  const int length = part.group.keys.size();
  const int padded = round_up(length, tile_rows);
  const float scale = 1 / std::sqrt(static_cast<float>(size));
  const Buffer<float> keys = Buffer<float>(padded * size);
  const Buffer<float> values = Buffer<float>(padded * size);
  const Buffer<float> scores = Buffer<float>(padded * query_width);
  const Buffer<float> tile = Buffer<float>(size * query_width);
  int in_sight = length;  // No query of the tile sees a later key.
};

void attention(const AttentionPart& part, Matrix& y) {
  Attender head(part);
  for (int shared = part.key_heads.start; shared < part.key_heads.end; ++shared) {
    head.load_memory(shared);
    const Range columns = head.query_columns(shared);
    for (int column = columns.start; column < columns.end; column += head.size) {
      for (int start = part.group.queries.start; start < part.group.queries.end; start += query_width) {
        head.weigh(start, column);
        head.sum_rows(head.values, head.scores.data(), head.reciprocals, y, start, column);
      }
    }
  }
}
