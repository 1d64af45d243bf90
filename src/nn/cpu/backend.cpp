#include "nn/cpu/backend.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "base/environment.h"
#include "danwa/error.h"
#include "nn/cpu/gru.h"
#include "nn/quantise.h"

namespace danwa::nn {
namespace {

using cpu::Matrix;

/// A tensor is floats, except for int8 weights, which only the operations of their Use read.
struct CpuStorage {
  Matrix floats;
  cpu::Panels panels = {};
  std::string table_bytes = {};
  std::vector<float> table_scales = {};
};

const CpuStorage& storage_of(const Tensor& tensor) {
  return *static_cast<const CpuStorage*>(tensor.storage.get());
}
const Matrix& matrix_of(const Tensor& tensor) { return storage_of(tensor).floats; }

const float* row_or_null(const Tensor& tensor) { return tensor ? matrix_of(tensor).row(0) : nullptr; }

Tensor tensor_of(Matrix matrix) {
  const int rows = matrix.rows;
  const int columns = matrix.columns;
  return {std::make_shared<const CpuStorage>(CpuStorage{std::move(matrix)}), rows, columns};
}

Matrix zeros(int rows, int columns) {
  Matrix matrix(rows, columns);
  std::fill(matrix.row(0), matrix.row(rows), 0.0F);
  return matrix;
}

/// A row of floats or of an int8 table. The latter goes into `widened`, and its scale into `factor`.
const float* table_row(const Tensor& tensor, int row, float* widened, float& factor) {
  const CpuStorage& table = storage_of(tensor);
  if (table.table_scales.empty()) return table.floats.row(row);
  const auto* bytes = reinterpret_cast<const std::int8_t*>(table.table_bytes.data());
  std::copy_n(bytes + std::size_t{1} * row * tensor.columns, tensor.columns, widened);
  factor *= table.table_scales[row];
  return widened;
}

class Cpu final : public Backend {
 public:
  explicit Cpu(const cpu::Kernels& kernels) : kernels_(kernels) {
    // glibc hands freed memory back to the system, and faults it in again for the next layer, until it has
    // seen a block freed that is larger than a window's tensors together.
    void* volatile block = std::malloc(std::size_t{16} << 20);
    std::free(block);
  }

  Tensor load(const Stored& stored, Use use) const override {
    if (stored.scales.empty() || use == Use::row) return constant(stored.floats(), stored.columns);
    auto storage = std::make_shared<CpuStorage>();
    if (use == Use::product) {
      storage->panels = cpu::pack(stored, kernels_.panel_width);
    } else {
      storage->table_bytes = stored.values.bytes;
      storage->table_scales = stored.scales;
    }
    return {storage, stored.rows, stored.columns};
  }

  Tensor constant(std::span<const float> values, int columns) const override {
    Matrix y(static_cast<int>(values.size() / columns), columns);
    for (int r = 0; r < y.rows; ++r) std::copy_n(&values[std::size_t{1} * r * columns], columns, y.row(r));
    return tensor_of(std::move(y));
  }

  std::vector<float> values(const Tensor& x) const override {
    std::vector<float> all(std::size_t{1} * x.rows * x.columns);
    for (int r = 0; r < x.rows; ++r)
      std::copy_n(matrix_of(x).row(r), x.columns, &all[std::size_t{1} * r * x.columns]);
    return all;
  }

  Tensor linear(const Tensor& x, const Tensor& weights, const Tensor& bias, Activation activation,
                const Tensor& addend) const override {
    Matrix y(x.rows, weights.rows);
    product(matrix_of(x), weights, {row_or_null(bias), addend ? &matrix_of(addend) : nullptr, activation}, y);
    // The sigmoid of 0 is not 0, as padding must be.
    if (activation == Activation::sigmoid) y.clear_padding();
    return tensor_of(std::move(y));
  }

  Tensor layer_norm(const Tensor& x, const Tensor& gain, const Tensor& bias, float epsilon) const override {
    Matrix y(x.rows, x.columns);
    kernels_.layer_norm(matrix_of(x), matrix_of(gain).row(0), row_or_null(bias), epsilon, y);
    return tensor_of(std::move(y));
  }

  Tensor attention(const Tensor& queries, const Tensor& memory, const Heads& heads,
                   std::span<const Range> seen_by) const override {
    Matrix y(queries.rows, heads.count * heads.width);
    for (const AttentionGroup& group : groups_of(seen_by)) {
      kernels_.attention({matrix_of(queries), matrix_of(memory), heads, seen_by, group}, y);
    }
    return tensor_of(std::move(y));
  }

  Tensor rotate(const Tensor& x, const Tensor& turns, int heads) const override {
    Matrix y(x.rows, x.columns);
    std::copy(matrix_of(x).row(0), matrix_of(x).row(x.rows), y.row(0));
    const int half = turns.columns / 2;
    for (int r = 0; r < y.rows; ++r) {
      const float* cosines = matrix_of(turns).row(r);
      for (float* head = y.row(r); head < y.row(r) + 2 * half * heads; head += 2 * half) {
        for (int i = 0; i < half; ++i) {
          const float first = head[i];
          head[i] = first * cosines[i] - head[half + i] * cosines[half + i];
          head[half + i] = head[half + i] * cosines[i] + first * cosines[half + i];
        }
      }
    }
    return tensor_of(std::move(y));
  }

  Tensor lstm(const Tensor& gates, const Tensor& recurrent, const Steps& steps,
              Tensor* state) const override {
    const int width = recurrent.columns;
    const int sequences = static_cast<int>(steps.order.size());
    Matrix y(gates.rows, width);
    Matrix inputs(sequences, gates.columns);
    Matrix sums(sequences, gates.columns);
    Matrix hidden = zeros(sequences, width);
    const Matrix cell = zeros(sequences, width);
    for (int i = 0; state != nullptr && *state && i < sequences; ++i) {
      std::copy_n(matrix_of(*state).row(steps.order[i]), width, hidden.row(i));
      std::copy_n(matrix_of(*state).row(steps.order[i]) + width, width, cell.row(i));
    }
    for (int step = 0; step < steps.count(); ++step) {
      const int* rows = &steps.rows[steps.starts[step]];
      hidden.rows = sums.rows = steps.size(step);
      for (int i = 0; i < sums.rows; ++i)
        std::copy_n(matrix_of(gates).row(rows[i]), 4 * width, inputs.row(i));
      product(hidden, recurrent, {.addend = &inputs}, sums);
      for (int i = 0; i < sums.rows; ++i) {
        kernels_.lstm_cell(sums.row(i), width, cell.row(i), hidden.row(i));
        std::copy_n(hidden.row(i), width, y.row(rows[i]));
      }
    }
    if (state != nullptr) {
      Matrix last(sequences, 2 * width);
      for (int i = 0; i < sequences; ++i) {
        std::copy_n(cell.row(i), width, std::copy_n(hidden.row(i), width, last.row(steps.order[i])));
      }
      *state = tensor_of(std::move(last));
    }
    return tensor_of(std::move(y));
  }

  Tensor gru(const Tensor& gates, const Tensor& recurrent, int chain, const Steps& steps,
             std::span<const Link> links) const override {
    const auto strided = [](const Matrix& x) { return cpu::Strided{x.first, x.rows, x.columns, x.stride}; };
    Matrix y(gates.rows, recurrent.rows);
    const cpu::GruPass pass(kernels_, strided(matrix_of(gates)), strided(matrix_of(recurrent)), chain, steps,
                            links, strided(y));
    return tensor_of(std::move(y));
  }

  Tensor gather_sum(std::span<const Gather> terms) const override {
    const int count = static_cast<int>(terms.size());
    Matrix y(static_cast<int>(terms[0].rows.size()), terms[0].table.columns);
    const Matrix widened(count, y.columns);
    std::vector<const float*> rows(count);
    std::vector<float> factors(count);
    for (int r = 0; r < y.rows; ++r) {
      for (int i = 0; i < count; ++i) {
        const Gather& term = terms[i];
        factors[i] = term.factor_at(r);
        rows[i] = table_row(term.table, term.rows[r], widened.row(i), factors[i]);
      }
      kernels_.weighted_sum(rows.data(), factors.data(), count, y.stride, y.row(r));
    }
    return tensor_of(std::move(y));
  }

  Tensor dot_sum(std::span<const Dot> terms) const override {
    Matrix y = zeros(static_cast<int>(terms[0].left_rows.size()), 1);
    for (const Dot& term : terms) {
      const Matrix& left = matrix_of(term.left);
      const Matrix widened(1, left.columns);
      for (int r = 0; r < y.rows; ++r) {
        float factor = term.factor;
        const float* right = table_row(term.right, term.right_rows[r], widened.row(0), factor);
        *y.row(r) += factor * kernels_.dot(left.row(term.left_rows[r]), right, left.stride);
      }
    }
    return tensor_of(std::move(y));
  }

  Tensor segment_sum(const Tensor& x, std::span<const int> bounds) const override {
    Matrix y = zeros(static_cast<int>(bounds.size()) - 1, x.columns);
    for (int r = 0; r < y.rows; ++r) {
      for (int i = bounds[r]; i < bounds[r + 1]; ++i)
        add_rows(y.row(r), matrix_of(x).row(i), y.stride, y.row(r));
    }
    return tensor_of(std::move(y));
  }

  Tensor prefix_sum(const Tensor& x) const override {
    Matrix y = zeros(x.rows + 1, x.columns);
    for (int r = 0; r < x.rows; ++r) add_rows(y.row(r), matrix_of(x).row(r), y.stride, y.row(r + 1));
    return tensor_of(std::move(y));
  }

  Tensor multiply(const Tensor& x, const Tensor& y) const override {
    Matrix result(x.rows, x.columns);
    kernels_.multiply(matrix_of(x), matrix_of(y), result);
    return tensor_of(std::move(result));
  }

  Tensor apply(Function function, const Tensor& x) const override {
    std::vector<float> all = values(x);
    for (float& value : all) {
      value = function == Function::relu         ? std::max(0.0F, value)
              : function == Function::reciprocal ? 1 / value
                                                 : std::exp(std::clamp(value, -30.0F, 30.0F));
    }
    return constant(all, x.columns);
  }

  Tensor columns(const Tensor& x, int first, int count) const override {
    Matrix y(x.rows, count);
    for (int r = 0; r < y.rows; ++r) std::copy_n(matrix_of(x).row(r) + first, count, y.row(r));
    return tensor_of(std::move(y));
  }

  Tensor join_columns(std::span<const Tensor> parts) const override {
    int columns = 0;
    for (const Tensor& part : parts) columns += part.columns;
    Matrix y(parts[0].rows, columns);
    for (int r = 0; r < y.rows; ++r) {
      float* out = y.row(r);
      for (const Tensor& part : parts) out = std::copy_n(matrix_of(part).row(r), part.columns, out);
    }
    return tensor_of(std::move(y));
  }

  Tensor join_rows(std::span<const Tensor> parts) const override {
    int rows = 0;
    for (const Tensor& part : parts) rows += part.rows;
    Matrix y(rows, parts[0].columns);
    float* out = y.row(0);
    for (const Tensor& part : parts)
      out = std::copy(matrix_of(part).row(0), matrix_of(part).row(part.rows), out);
    return tensor_of(std::move(y));
  }

 private:
  void product(const Matrix& x, const Tensor& weights, const cpu::Epilogue& epilogue, Matrix& y) const {
    const CpuStorage& stored = storage_of(weights);
    if (stored.floats.rows == 0) {
      kernels_.int8_product(x, stored.panels, epilogue, y);
    } else {
      kernels_.float_product(x, stored.floats, epilogue, y);
    }
  }

  void add_rows(const float* a, const float* b, int stride, float* sum) const {
    kernels_.weighted_sum(std::array{a, b}.data(), std::array{1.0F, 1.0F}.data(), 2, stride, sum);
  }

  const cpu::Kernels& kernels_;
};

}  // namespace

cpu::Panels cpu::pack(const Stored& stored, int panel_width) {
  const std::size_t depth = cpu::round_up(stored.columns);
  const int outputs = cpu::round_up(cpu::round_up(stored.rows), panel_width);
  cpu::Panels panels{cpu::Buffer<std::int8_t>(outputs * depth), zeros(2, outputs)};
  std::vector<std::int8_t> row(depth);
  for (int output = 0; output < outputs; ++output) {
    if (output == stored.rows) std::ranges::fill(row, 0);
    if (output < stored.rows) {
      std::memcpy(row.data(), &stored.values.bytes[std::size_t{1} * output * stored.columns], stored.columns);
      panels.scales.row(0)[output] = stored.scales[output];
    }
    const int lane = output % panel_width;
    std::int8_t* out = panels.bytes.data() + (output - lane) * depth + 4 * lane;
    std::array<std::int32_t, quantised_run> sums = {};
    for (const std::int8_t* run = row.data(); run < row.data() + depth; run += quantised_run) {
      for (int i = 0; i < quantised_run; ++i) sums[i] += run[i];
      for (int i = 0; i < quantised_run; i += 4, out += 4 * panel_width) std::memcpy(out, run + i, 4);
    }
    for (const std::int32_t sum : sums) panels.scales.row(1)[output] += static_cast<float>(sum);
  }
  return panels;
}

std::shared_ptr<const Backend> make_cpu_backend(const cpu::Kernels& kernels) {
  return std::make_shared<const Cpu>(kernels);
}

const cpu::Kernels& chosen_kernels() {
  constexpr std::array<std::string_view, 5> names = {"avx512-vnni", "avx512", "avx2", "sse4", "portable"};
  const std::string named = environment("DANWA_CPU", std::string(names[0]));
  const auto* const cap = std::ranges::find(names, named);
  for (const cpu::Kernels* kernels : cpu::supported_kernels()) {
    if (std::ranges::find(names, kernels->name) >= cap) return *kernels;
  }
  throw UsageError(
      fmt::format("DANWA_CPU: \"{}\" is unknown; choose from {}", named, fmt::join(names, ", ")));
}

}  // namespace danwa::nn
