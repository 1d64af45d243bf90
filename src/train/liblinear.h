#pragma once

#include <span>
#include <vector>

namespace danwa::train {

struct SparseExample {
  std::vector<int> features;  ///< Each counts 1, as often as it stands here.
  int label = 0;
};

struct SvmOptions {
  double cost = 1;
  double tolerance = 0.1;
  int seed = 0;  ///< For the order of the coordinates.
};

/// One-against-the-rest SVMs with squared hinge loss: a row for each feature and a column for each class. A
/// class without examples loses to the others. liblinear draws from rand(), so one thread may call this at a
/// time.
std::vector<float> fit_linear_svm(std::span<const SparseExample> examples, int features, int classes,
                                  const SvmOptions& options);

}  // namespace danwa::train
