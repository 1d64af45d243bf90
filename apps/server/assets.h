#pragma once

#include <span>
#include <string_view>

namespace danwa::server {

struct Asset {
  std::string_view name;
  std::string_view bytes;
};

/// The files of viewer/, and openapi.json. Embed.cmake writes the definition.
std::span<const Asset> assets();

}  // namespace danwa::server
