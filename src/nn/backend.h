#pragma once

#include <memory>
#include <span>
#include <vector>

#include "bundle/safetensors.h"
#include "nn/shapes.h"

namespace danwa::nn {

/// A matrix of floats that lives in a backend and never changes. Copies share it.
struct Tensor {
  std::shared_ptr<const void> storage = {};
  int rows = 0;
  int columns = 0;

  explicit operator bool() const { return storage != nullptr; }
};

/// What a stored matrix is for, which lets a backend choose its layout.
enum class Use {
  product,  ///< The weights of linear() or lstm(), outputs by inputs.
  table,    ///< Rows for gather_sum().
  row,      ///< A bias or gain.
  factor    ///< Half of an adapter; see adapter.h.
};

/// A matrix as a bundle has it: floats, or int8 with a scale for each row (see quantise.h).
struct Stored {
  int rows = 0;
  int columns = 0;
  Array values;
  std::vector<float> scales = {};

  std::vector<float> floats() const;
};

enum class Function {
  bounded_exp,  ///< exp of the value clamped to [-30, 30].
  reciprocal,
  relu
};

/// One term of gather_sum().
struct Gather {
  Tensor table;
  std::vector<int> rows;
  float factor = 1;
  std::vector<float> factors = {};  ///< If given, a further factor for each row.

  float factor_at(int row) const { return factors.empty() ? factor : factor * factors[row]; }
};

/// One term of dot_sum(). Only `right` may be a stored table.
struct Dot {
  Tensor left;
  std::span<const int> left_rows;
  Tensor right;
  std::span<const int> right_rows;
  float factor = 1;
};

/// The operations that every network is written over. They are coarse, so that a backend can fuse. Any
/// number of threads may call them. On the `cpu` backend a row's result does not depend on its batch.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual Tensor load(const Stored& stored, Use use) const = 0;
  virtual Tensor constant(std::span<const float> values, int columns) const = 0;
  virtual std::vector<float> values(const Tensor& x) const = 0;

  /// activation(x weightsᵀ + bias + addend); the bias and the addend may be absent.
  virtual Tensor linear(const Tensor& x, const Tensor& weights, const Tensor& bias, Activation activation,
                        const Tensor& addend) const = 0;
  /// Without a bias the mean stays in, which makes it RMSNorm.
  virtual Tensor layer_norm(const Tensor& x, const Tensor& gain, const Tensor& bias, float epsilon) const = 0;

  /// A row of `queries` starts with its queries, and a row of `memory` ends with its keys and then its
  /// values, so one tensor may be both. `seen_by` gives each row of `memory` the queries that attend to it.
  /// Their starts do not decrease, and every query is in one at least.
  virtual Tensor attention(const Tensor& queries, const Tensor& memory, const Heads& heads,
                           std::span<const Range> seen_by) const = 0;
  /// Rotary positions on the first `heads` heads of each row. A row of `turns` is as wide as a head: cosines,
  /// then sines. Feature i of a head turns with the one half a head on.
  virtual Tensor rotate(const Tensor& x, const Tensor& turns, int heads) const = 0;

  /// The hidden states of an LSTM over each sequence of rows. A row of `gates` is the input's share of the
  /// input, forget, cell and output gates. The state's width is a multiple of 16. Sequences start from zero,
  /// or from `state`, which has their hidden and cell states side by side and is left with the last ones.
  /// Training cannot give one.
  virtual Tensor lstm(const Tensor& gates, const Tensor& recurrent, const Steps& steps,
                      Tensor* state) const = 0;

  /// The states of a GRU whose memory is split by the kind of edge (MAGE; Dhingra et al. 2017). A row of
  /// `gates` is the input's share of the reset, update and candidate gates. The first columns of a row's
  /// memory are those of the state before it; the others are zero, but for what `links` bring, which are
  /// sorted by their `to`. `recurrent` has the gates' weights for each column of the memory, as a Use::row,
  /// and `chain` is the number of first columns. The width is a multiple of 16.
  virtual Tensor gru(const Tensor& gates, const Tensor& recurrent, int chain, const Steps& steps,
                     std::span<const Link> links) const = 0;

  /// Row r is the sum over the terms of factor × table[rows[r]].
  virtual Tensor gather_sum(std::span<const Gather> terms) const = 0;
  /// One column, whose row r is the sum over the terms of factor × left[left_rows[r]] · right[right_rows[r]].
  /// A backend may multiply every row of `left` with every row of `right`, so keep them short.
  virtual Tensor dot_sum(std::span<const Dot> terms) const = 0;
  /// Row r is the sum of the rows from bounds[r] up to bounds[r + 1].
  virtual Tensor segment_sum(const Tensor& x, std::span<const int> bounds) const = 0;
  /// Row r is the sum of the first r rows, so there is one row more.
  virtual Tensor prefix_sum(const Tensor& x) const = 0;

  /// Element by element; `y` may also be a single column.
  virtual Tensor multiply(const Tensor& x, const Tensor& y) const = 0;
  virtual Tensor apply(Function function, const Tensor& x) const = 0;
  virtual Tensor columns(const Tensor& x, int first, int count) const = 0;
  virtual Tensor join_columns(std::span<const Tensor> parts) const = 0;
  virtual Tensor join_rows(std::span<const Tensor> parts) const = 0;

  /// The identity, except in training.
  virtual Tensor dropout(const Tensor& x, float /*rate*/) const { return x; }

  Tensor gather(const Tensor& table, std::vector<int> rows) const;
  /// x + factor × y.
  Tensor add(const Tensor& x, const Tensor& y, float factor = 1) const;
  /// Row r is the mean of the rows from bounds[r] up to bounds[r + 1], or 0 if there is none.
  Tensor segment_mean(const Tensor& x, std::span<const int> bounds) const;
  /// A softmax down each column, within each range of rows. The bounds cover them all.
  Tensor segment_softmax(const Tensor& x, std::span<const int> bounds) const;
};

}  // namespace danwa::nn
