#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "base/http.h"
#include "bundle/hub.h"

namespace danwa {

/// A file's contents as the hub describes them.
struct HubBlob {
  std::string etag;        ///< Its SHA-256 if it is stored apart from git, else git's hash of it.
  std::uint64_t size = 0;  ///< 0 if unknown.
};

/// Leaves the whole, checked contents at `path`, or throws and leaves them in part beside it for the next
/// call. Processes take turns by `lock`. `place` is what errors name.
void download_blob(const HttpRequest& request, const HubBlob& blob, const std::filesystem::path& path,
                   const std::filesystem::path& lock, const std::string& place, const HubOptions& options);

bool is_hex(std::string_view text, std::size_t digits);

}  // namespace danwa
