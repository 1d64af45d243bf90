#include <malloc.h>

#include <limits>

#include "cli/program.h"
#include "cli/verbs.h"
#include "nn/torch/backend.h"

namespace danwa::cli {

std::shared_ptr<const nn::Backend> cuda_backend() { return nn::make_torch_backend({.device = "cuda"}); }

bool run_training(const train::Call& call, const train::Observer& observer) {
  // A step frees hundreds of megabytes that the next needs again. Faulting them back in costs nearly as much
  // as the products that fill them.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
  return train::run(call, observer);
}

}  // namespace danwa::cli

int main(int argc, char** argv) { return danwa::cli::run_program(argc, argv, danwa::cli::add_verbs); }
