#pragma once

#include "nn/backend.h"
#include "nn/cpu/kernels.h"

namespace danwa::nn {

/// The best instruction set that the processor has. The environment variable DANWA_CPU caps it: avx512-vnni,
/// avx512, avx2, sse4 or portable.
const cpu::Kernels& chosen_kernels();

/// The op set on our own kernels. Each operation runs on the calling thread.
std::shared_ptr<const Backend> make_cpu_backend(const cpu::Kernels& kernels = chosen_kernels());

}  // namespace danwa::nn
