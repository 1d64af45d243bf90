#pragma once

#include "train/objective.h"
#include "train/rst_data.h"

namespace danwa::train {

/// Fits the SVM parser with liblinear's dual coordinate descent. It takes minutes, so it keeps no checkpoint.
class SvmFitting {
 public:
  explicit SvmFitting(Recipe& recipe);

  /// The model with its dev scores. `report` hears a line about the data.
  std::pair<Bundle, Evaluation> fit(const Resources& resources,
                                    const std::function<void(const std::string&)>& report);

 private:
  RstData data_;
  int seed_;
  int bits_;
  double cost_;
  double tolerance_;
};

}  // namespace danwa::train
