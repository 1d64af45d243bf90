#pragma once

#include "nn/backend.h"
#include "nn/cpu/kernels.h"

namespace danwa::nn {

namespace cpu {
/// Lays int8 weights out for kernels of this panel width.
Panels pack(const Stored& stored, int panel_width);
}  // namespace cpu

/// The best instruction set that the processor has. The environment variable DANWA_CPU caps it: avx512-vnni,
/// avx512, avx2, sse4 or portable.
const cpu::Kernels& chosen_kernels();

/// The op set on our own kernels. Each operation runs on the calling thread.
std::shared_ptr<const Backend> make_cpu_backend(const cpu::Kernels& kernels = chosen_kernels());

}  // namespace danwa::nn
