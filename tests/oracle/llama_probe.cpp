// Usage: llama_probe MODEL ID...   Prints the logits after each token, a line each. The second half of the
// tokens is read in a call of its own, with the memory of the first.

#include <fmt/format.h>

#include "nn/adapter.h"
#include "nn/cpu/backend.h"
#include "nn/llama.h"

int main(int argc, char** argv) {
  using namespace danwa;
  const Bundle bundle = nn::load_base({argv[1], "main", {}}, 0, {});
  const auto backend = nn::make_cpu_backend();
  nn::StoredWeights weights(*backend, bundle.weights, argv[1]);
  const nn::Llama llama(bundle.manifest.encoder, bundle.manifest.sizes, weights);
  std::vector<int> ids;
  for (int i = 2; i < argc; ++i) ids.push_back(std::atoi(argv[i]));
  nn::Llama::Memory memory;
  const int half = (argc - 2) / 2;
  for (const nn::Range part : {nn::Range{0, half}, nn::Range{half, argc - 2}}) {
    nn::Sequences input;
    input.add_causal(std::span(ids).subspan(part.start, part.size()), part.start);
    const nn::Tensor logits = llama.logits(llama(input, memory));
    for (int row = 0; row < logits.rows; ++row)
      fmt::print("{}\n", fmt::join(backend->values(backend->gather(logits, {row})), " "));
  }
}
