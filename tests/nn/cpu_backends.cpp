#include "nn/contract.h"
#include "nn/cpu/backend.h"

namespace danwa::testing {

std::vector<BackendCase> backends_under_test() {
  std::vector<BackendCase> cases;
  for (const nn::cpu::Kernels* kernels : nn::cpu::supported_kernels()) {
    cases.push_back({kernels->name, nn::make_cpu_backend(*kernels), true});
  }
  return cases;
}

}  // namespace danwa::testing
