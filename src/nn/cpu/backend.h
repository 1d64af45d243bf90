#pragma once

#include "nn/backend.h"

namespace danwa::nn {

namespace cpu {
struct Kernels;
}

/// The op set on our own kernels, for the best instruction set that the processor has. The environment
/// variable DANWA_CPU caps it: avx512-vnni, avx512, avx2, sse4 or portable.
std::shared_ptr<const Backend> make_cpu_backend();

std::shared_ptr<const Backend> make_cpu_backend(const cpu::Kernels& kernels);

}  // namespace danwa::nn
