#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <vector>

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
  bool gelu = false;
};

/// The arithmetic of the `cpu` backend for one instruction set.
struct Kernels {
  const char* name;
  int panel_width;

  void (*int8_product)(const Matrix& x, const Panels& weights, const Epilogue& epilogue, Matrix& y);
  /// Quantises the columns of `x` as the weights of a product, quickly but a little more coarsely than
  /// quantise() does.
  Panels (*pack_columns)(const Matrix& x);
  Matrix (*transposed)(const Matrix& x);
  void (*float_product)(const Matrix& x, const Matrix& weights, const Epilogue& epilogue, Matrix& y);
  void (*attention)(const Matrix& projections, int length, int heads, Matrix& y);
  void (*layer_norm)(const Matrix& x, const float* gain, const float* bias, float epsilon, Matrix& y);
  /// Moves `cell` and `hidden` one step on.
  void (*lstm_cell)(const float* gates, int width, float* cell, float* hidden);
  void (*weighted_sum)(const float* const* rows, const float* factors, int count, int stride, float* sum);
  float (*dot)(const float* a, const float* b, int stride);
  void (*multiply)(const Matrix& a, const Matrix& b, Matrix& product);
};

/// Those that this processor runs, fastest first.
std::vector<const Kernels*> supported_kernels();

}  // namespace danwa::nn::cpu
