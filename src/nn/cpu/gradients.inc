// The backward passes of the kernels that training spends its time in.

void gelu_with_slopes(Matrix& x, Matrix& slopes) {
  constexpr float density_at_zero = 0.39894228F;
  for (int r = 0; r < x.rows; ++r) {
    for (int c = 0; c < x.stride; c += lanes) {
      const Floats value = load(x.row(r) + c);
      const Floats tail = hn::Div(splat(0.5F), tail_divisor(hn::Min(hn::Abs(value), splat(8))));
      const Floats below = hn::IfThenElse(hn::Lt(value, splat(0)), tail, hn::Sub(splat(1), tail));
      const Floats bell = power_of_two(hn::Mul(hn::Mul(value, value), splat(-log2_e / 2)));
      store(hn::Mul(value, below), x.row(r) + c);
      store(hn::MulAdd(hn::Mul(value, bell), splat(density_at_zero), below), slopes.row(r) + c);
    }
  }
}

/// Makes the head's scores probabilities, and turns their gradients into those of the scores.
HWY_INLINE void softmax_backward(const Attender& head, float* gradients) {
  const int end = head.in_sight * query_width;
  for (int q = 0; q < query_width; q += lanes) {
    Floats mean = splat(0);
    for (int at = q; at < end; at += query_width) {
      const Floats weight = hn::Mul(load(head.scores.data() + at), load(head.reciprocals + q));
      store(weight, head.scores.data() + at);
      mean = hn::MulAdd(weight, load(gradients + at), mean);
    }
    for (int at = q; at < end; at += query_width) {
      const Floats weight = hn::Mul(load(head.scores.data() + at), splat(head.scale));
      store(hn::Mul(weight, hn::Sub(load(gradients + at), mean)), gradients + at);
    }
  }
}

void attention_backward(const AttentionPart& part, const AttentionGradients& gradients) {
  Attender head(part);
  const int size = head.size;
  const Buffer<float> of_scores(head.padded * query_width);
  const Buffer<float> of_memory(2 * head.length * size);
  alignas(64) float unscaling[query_width];  // The head's keys are scaled already.
  std::fill_n(unscaling, query_width, 1 / (head.scale * log2_e));
  for (int shared = part.key_heads.start; shared < part.key_heads.end; ++shared) {
    head.load_memory(shared);
    std::fill_n(of_memory.data(), 2 * head.length * size, 0.0F);
    float* const of_keys = of_memory.data();
    float* const of_values = of_keys + head.length * size;
    const Range columns = head.query_columns(shared);
    for (int column = columns.start; column < columns.end; column += size) {
      for (int start = part.group.queries.start; start < part.group.queries.end; start += query_width) {
        head.weigh(start, column);
        head.multiply_rows(head.values, gradients.result, start, column, of_scores.data());
        softmax_backward(head, of_scores.data());
        head.sum_rows(head.keys, of_scores.data(), unscaling, gradients.queries, start, column);
        const auto add_over_queries = [&](float* weights, const Matrix& x, float* sums) {
          const int queries = head.queries_from(start);
          general_product({weights, head.in_sight, queries, query_width},
                          {x.row(start) + column, queries, size, x.stride}, {sums, head.in_sight, size, size},
                          true);
        };
        add_over_queries(of_scores.data(), part.queries, of_keys);
        add_over_queries(head.scores.data(), gradients.result, of_values);
      }
    }
    for (int t = 0; t < head.length; ++t) {
      float* row = gradients.memory.row(part.group.keys.start + t);
      std::copy_n(of_keys + t * size, size, row + head.key_column(shared));
      std::copy_n(of_values + t * size, size, row + head.value_column(shared));
    }
  }
}

void lstm_cell_backward(float* gates, int width, const float* before, const float* hidden_gradient,
                        float* cell_gradient) {
  for (int c = 0; c < width; c += lanes) {
    const Floats input = sigmoid(load(gates + c));
    const Floats forget = sigmoid(load(gates + width + c));
    const Floats fresh = hyperbolic_tangent(load(gates + 2 * width + c));
    const Floats output = sigmoid(load(gates + 3 * width + c));
    const Floats shown = hyperbolic_tangent(hn::MulAdd(forget, load(before + c), hn::Mul(input, fresh)));
    const Floats of_hidden = load(hidden_gradient + c);
    const Floats of_cell = hn::MulAdd(hn::Mul(of_hidden, output), hn::NegMulAdd(shown, shown, splat(1)),
                                      load(cell_gradient + c));
    store(hn::Mul(hn::Mul(of_cell, fresh), hn::NegMulAdd(input, input, input)), gates + c);
    store(hn::Mul(hn::Mul(of_cell, load(before + c)), hn::NegMulAdd(forget, forget, forget)),
          gates + width + c);
    store(hn::Mul(hn::Mul(of_cell, input), hn::NegMulAdd(fresh, fresh, splat(1))), gates + 2 * width + c);
    store(hn::Mul(hn::Mul(of_hidden, shown), hn::NegMulAdd(output, output, output)), gates + 3 * width + c);
    store(hn::Mul(of_cell, forget), cell_gradient + c);
  }
}
