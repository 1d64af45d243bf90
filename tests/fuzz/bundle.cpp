// Reads the input as each file of a model that describes it. It may be refused with an Error.

#include <cstdint>
#include <string>

#include "bundle/manifest.h"
#include "bundle/safetensors.h"
#include "fuzz/accepted.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace danwa;
  const std::string bytes(data, data + size);
  accepted([&] { write_manifest(read_manifest(bytes, "input")); });
  accepted([&] { read_encoder_config(bytes, "input"); });
  accepted([&] {
    for (const auto& [name, array] : read_safetensors(bytes, nullptr, "input").arrays) array.floats();
  });
  return 0;
}
