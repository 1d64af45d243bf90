// Reads the input as word vectors, as ConceptNet's assertions and as an exam. It may be refused with an
// Error.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <stdexcept>
#include <string>

#include "formats/text/assertions.h"
#include "formats/text/race.h"
#include "formats/text/word_vectors.h"
#include "fuzz/accepted.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace danwa;
  const int file = memfd_create("input", 0);
  if (write(file, data, size) != static_cast<ssize_t>(size))
    throw std::runtime_error("cannot hold the input");
  const std::string path = "/proc/self/fd/" + std::to_string(file);
  accepted([&] {
    const StaticVectors vectors = read_static_vectors(path, 100);
    if (vectors.values.size() != vectors.words.size() * vectors.width)
      throw std::logic_error("a row is cut off");
  });
  accepted([&] { read_assertions(path, "en", [](auto... /*parts*/) {}); });
  accepted([&] {
    for (const Document& passage : read_documents(std::string(data, data + size), "input", race_options()))
      answers_of(passage, questions_of(passage));
  });
  close(file);
  return 0;
}
