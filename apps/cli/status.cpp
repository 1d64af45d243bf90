#include "cli/status.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

namespace danwa::cli {

void show_status(const std::string& line) {
  if (isatty(STDERR_FILENO) != 0) std::fprintf(stderr, "\r%s\x1B[K", line.c_str());
}

void show_download(std::uint64_t done, std::uint64_t total) {
  show_status(done == total ? ""
                            : fmt::format("downloading the encoder: {} of {} MiB", done >> 20, total >> 20));
}

}  // namespace danwa::cli
