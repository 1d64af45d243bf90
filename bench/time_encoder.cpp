// Usage: time_encoder MODEL THREADS FILE...
// Times the model's encoder alone on the windows of these texts, and the processor's arithmetic at its peak.
// Prints JSON for model.py.

#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "danwa/formats.h"
#include "nn/cpu/backend.h"
#include "tasks/rst/model.h"

namespace {

using namespace danwa;

template <class Work>
double seconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

#ifdef __x86_64__
// Twelve independent chains in registers 0 to 11, so that only the arithmetic units set the pace.
#define DANWA_REPEAT(body)                                                                               \
  [] {                                                                                                   \
    for (int i = 0; i < rounds; ++i) {                                                                   \
      asm volatile(".irp n,0,1,2,3,4,5,6,7,8,9,10,11\n" body "\n.endr" ::                                \
                       : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", \
                         "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");                          \
    }                                                                                                    \
  }

constexpr int rounds = 5'000'000;

/// Multiply-adds a second on one core, in int8 and in float.
std::pair<double, double> peaks(std::string_view instructions) {
  const auto rate = [](int per_chain, auto loop) {
    double best = 1e9;
    for (int attempt = 0; attempt < 5; ++attempt) {
      asm volatile("vzeroall" ::
                       : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                         "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
      best = std::min(best, seconds_of(loop));
    }
    return 12.0 * per_chain * rounds / best;
  };
  if (instructions == "avx512-vnni") {
    return {rate(64, DANWA_REPEAT("vpdpbusd %%zmm14, %%zmm15, %%zmm\\n")),
            rate(16, DANWA_REPEAT("vfmadd231ps %%zmm14, %%zmm15, %%zmm\\n"))};
  }
  if (instructions != "avx2") return {};
  // The multiplications of our int8 kernel: four of bytes and one that widens, for 128 products.
  return {rate(128, DANWA_REPEAT(".rept 4\nvpmaddubsw %%ymm14, %%ymm15, %%ymm\\n\n.endr\n"
                                 "vpmaddwd %%ymm14, %%ymm15, %%ymm\\n")),
          rate(8, DANWA_REPEAT("vfmadd231ps %%ymm14, %%ymm15, %%ymm\\n"))};
}
#else
std::pair<double, double> peaks(std::string_view) { return {}; }
#endif

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) {
    std::fputs("usage: time_encoder MODEL THREADS FILE...\n", stderr);
    return 2;
  }
  const Bundle bundle = read_bundle(find_bundle(argv[1]));
  Threads threads(std::atoi(argv[2]));
  const auto tokenizer = tokenizer_of(bundle);
  const rst::Sizes sizes = rst::Settings::from(bundle.manifest, bundle.place).sizes;
  const auto backend = nn::make_cpu_backend();
  nn::StoredWeights weights(*backend, bundle.weights, bundle.place);
  const nn::Encoder encoder(bundle.manifest.encoder, weights);

  std::vector<std::vector<int>> windows;
  for (int file = 3; file < argc; ++file) {
    const std::vector<Token> tokens = tokenize(read_documents_from(argv[file]).at(0), *tokenizer, threads);
    for (const nn::Window& window :
         nn::windows_over(static_cast<int>(tokens.size()), sizes.window - 2, sizes.margin)) {
      std::vector<int>& ids = windows.emplace_back(1, tokenizer->special().begin);
      for (const Token& token : std::span(tokens).subspan(window.start, window.size)) ids.push_back(token.id);
      ids.push_back(tokenizer->special().end);
    }
  }
  const double seconds = seconds_of([&] {
    threads.for_each(windows.size(), [&](std::size_t i) {
      encoder(nn::Sequences::of(windows[i], static_cast<int>(windows[i].size())));
    });
  });

  const std::string_view instructions = nn::chosen_kernels().name;
  const auto [int8_peak, float_peak] = peaks(instructions);
  std::vector<std::string> lists;
  lists.reserve(windows.size());
  for (const std::vector<int>& ids : windows) lists.push_back(fmt::format("[{}]", fmt::join(ids, ",")));
  fmt::print(R"({{"instructions": "{}", "seconds": {}, "int8_peak": {}, "float_peak": {}, "windows": [{}]}})",
             instructions, seconds, int8_peak, float_peak, fmt::join(lists, ","));
}
