#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "nn/shapes.h"

namespace danwa::nn::cpu {

/// Rows are padded with zeros to whole vectors of any instruction set, so no kernel has a remainder loop.
inline constexpr int row_alignment = 16;

constexpr int round_up(int size, int unit = row_alignment) { return (size + unit - 1) / unit * unit; }

/// Memory that starts on a cache line and is not cleared.
template <class Value>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t size)
      : values_(static_cast<Value*>(::operator new(size * sizeof(Value), line))) {}
  Value* data() const { return values_.get(); }

 private:
  static constexpr std::align_val_t line{64};
  struct Release {
    void operator()(Value* values) const { ::operator delete(values, line); }
  };
  std::unique_ptr<Value, Release> values_;
};

struct Matrix {
  Matrix() = default;
  /// Only the padding is cleared.
  Matrix(int row_count, int column_count);
  /// A view of rows that need no padding.
  Matrix(int row_count, int column_count, float* values)
      : rows(row_count), columns(column_count), stride(column_count), first(values) {}

  void clear_padding() const;
  float* row(int index) const { return first + static_cast<std::size_t>(index) * stride; }

  int rows = 0;
  int columns = 0;
  int stride = 0;
  Buffer<float> memory;
  float* first = nullptr;
};

/// Int8 weights in the order that the product reads them: by panel of outputs, by four inputs, by output.
struct Panels {
  Buffer<std::int8_t> bytes;
  Matrix scales;  ///< Row 0 has each output's scale; row 1, the sum of its bytes.
};

/// What a product does with its sums. Either pointer may be null.
struct Epilogue {
  const float* bias = nullptr;
  const Matrix* addend = nullptr;
  Activation activation = Activation::none;
};

/// Floats in any layout, with no padding or alignment.
struct Strided {
  float* first = nullptr;
  int rows = 0;
  int columns = 0;
  std::ptrdiff_t row_step = 0;
  std::ptrdiff_t column_step = 1;

  float* at(int row, int column) const { return first + row * row_step + column * column_step; }
  Strided turned() const { return {first, columns, rows, column_step, row_step}; }
  Strided part(int row, int count) const { return {at(row, 0), count, columns, row_step, column_step}; }
};

/// One group of Backend::attention(), and the heads of the keys to do.
struct AttentionPart {
  const Matrix& queries;
  const Matrix& memory;
  Heads heads;
  std::span<const Range> seen_by;
  AttentionGroup group;
  Range key_heads = {0, heads.keys};
};

/// The gradient of attention's result, and those of its inputs, in which it sets the part's own floats.
struct AttentionGradients {
  const Matrix& result;
  Matrix& queries;
  Matrix& memory;
};

/// The arithmetic of the `cpu` backend for one instruction set.
struct Kernels {
  const char* name;
  int panel_width;

  void (*int8_product)(const Matrix& x, const Panels& weights, const Epilogue& epilogue, Matrix& y);
  void (*float_product)(const Matrix& x, const Matrix& weights, const Epilogue& epilogue, Matrix& y);
  void (*attention)(const AttentionPart& part, Matrix& y);
  void (*layer_norm)(const Matrix& x, const float* gain, const float* bias, float epsilon, Matrix& y);
  /// Moves `cell` and `hidden` one step on.
  void (*lstm_cell)(const float* gates, int width, float* cell, float* hidden);
  void (*weighted_sum)(const float* const* rows, const float* factors, int count, int stride, float* sum);
  float (*dot)(const float* a, const float* b, int stride);
  void (*multiply)(const Matrix& a, const Matrix& b, Matrix& product);

  // The rest serve training.

  /// Quantises the columns of `x` as the weights of a product, quickly but a little more coarsely than
  /// quantise() does.
  Panels (*pack_columns)(const Matrix& x);
  /// int8_product() of the transpose of `x`, which is a multiple of 16 wide and may be part of wider rows.
  void (*turned_int8_product)(const Matrix& x, const Panels& weights, Matrix& y);
  Matrix (*transposed)(const Matrix& x);
  /// y = a b or, with `add`, y += a b. The rows of `y` are contiguous, as are the rows or columns of `b`.
  void (*general_product)(const Strided& a, const Strided& b, const Strided& y, bool add);
  /// Applies GELU in place, and gives its slopes.
  void (*gelu_with_slopes)(Matrix& x, Matrix& slopes);
  void (*attention_backward)(const AttentionPart& part, const AttentionGradients& gradients);
  /// Replaces the gates that lstm_cell() had by their gradients, and the gradient of the cell by that of the
  /// cell `before`.
  void (*lstm_cell_backward)(float* gates, int width, const float* before, const float* hidden_gradient,
                             float* cell_gradient);
};

/// Those that this processor runs, fastest first.
std::vector<const Kernels*> supported_kernels();

}  // namespace danwa::nn::cpu
