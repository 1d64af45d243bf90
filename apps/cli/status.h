#pragma once

#include <cstdint>
#include <string>

namespace danwa::cli {

/// Replaces the last line of standard error, if that is a terminal. An empty line wipes it.
void show_status(const std::string& line);

void show_download(std::uint64_t done, std::uint64_t total);

}  // namespace danwa::cli
