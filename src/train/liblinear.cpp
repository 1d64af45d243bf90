#include "train/liblinear.h"

#include <linear.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace danwa::train {

std::vector<float> fit_linear_svm(std::span<const SparseExample> examples, int features, int classes,
                                  const SvmOptions& options) {
  std::vector<std::vector<feature_node>> rows;
  std::vector<feature_node*> starts;
  for (const SparseExample& example : examples) {
    std::vector<int> sorted = example.features;
    std::ranges::sort(sorted);
    std::vector<feature_node>& row = rows.emplace_back();
    for (const int feature : sorted) {
      if (row.empty() || row.back().index != feature + 1) row.push_back({feature + 1, 0});
      ++row.back().value;
    }
    row.push_back({-1, 0});
    starts.push_back(row.data());
  }
  std::vector<float> weights(std::size_t{1} * features * classes);
  set_print_string_function([](const char* /*progress*/) {});
  std::srand(options.seed + 1);  // 0 and 1 give the same draws.
  for (int label = 0; label < classes && !examples.empty(); ++label) {
    std::vector<double> signs(examples.size());
    std::ranges::transform(examples, signs.begin(),
                           [&](const SparseExample& example) { return example.label == label ? 1 : -1; });
    const problem data{static_cast<int>(rows.size()), features, signs.data(), starts.data(), -1};
    parameter settings = {};
    settings.solver_type = L2R_L2LOSS_SVC_DUAL;
    settings.eps = options.tolerance;
    settings.C = options.cost;
    const auto release = [](model* fitted) { free_and_destroy_model(&fitted); };
    const std::unique_ptr<model, decltype(release)> fitted(::train(&data, &settings), release);
    // The weights favour the first label, except that with only one they oppose it.
    const int sign = fitted->nr_class == 1 ? -fitted->label[0] : fitted->label[0];
    for (int feature = 0; feature < features; ++feature)
      weights[std::size_t{1} * feature * classes + label] = static_cast<float>(sign * fitted->w[feature]);
  }
  return weights;
}

}  // namespace danwa::train
