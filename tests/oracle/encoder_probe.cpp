// Usage: encoder_probe FOLDER fp32|int8 ID...   Prints the states of a Hugging Face encoder, a token a line.

#include <fmt/format.h>

#include "base/files.h"
#include "nn/cpu/backend.h"
#include "nn/encoder.h"
#include "support/networks.h"

int main(int argc, char** argv) {
  using namespace danwa;
  const std::filesystem::path folder = argv[1];
  const EncoderConfig config = read_encoder_config(read_file(folder / "config.json"), "config.json");
  const Arrays arrays =
      nn::import_encoder(read_safetensors(folder / "model.safetensors").arrays, config, folder);
  const auto backend = nn::make_cpu_backend();
  testing::TestWeights weights(*backend, std::string_view(argv[2]) == "int8", arrays);
  std::vector<int> ids;
  for (int i = 3; i < argc; ++i) ids.push_back(std::atoi(argv[i]));
  const std::vector<float> states =
      backend->values(nn::Encoder(config.shape, weights)(nn::Sequences::of(ids, argc - 3)));
  for (std::size_t at = 0; at < states.size(); at += config.shape.width) {
    fmt::print("{}\n", fmt::join(std::span(states).subspan(at, config.shape.width), " "));
  }
}
