#pragma once

#include "nn/backend.h"
#include "support/support.h"

namespace danwa::testing {

struct BackendCase {
  std::string name;
  std::shared_ptr<const nn::Backend> backend;
  bool quantises_inputs = false;
};

/// The backends that this test program holds to the contract.
std::vector<BackendCase> backends_under_test();

}  // namespace danwa::testing
