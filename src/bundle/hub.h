#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace danwa {

struct HubModel {
  std::string name;               ///< A local folder if there is one, else a name such as "owner/model".
  std::string revision = "main";  ///< A branch, a tag or a whole commit hash. A local folder has none.
};

struct HubOptions {
  std::string sha256 = {};  ///< If given, the file must have this hash, wherever it comes from.
  /// Called now and then during a download; `total` is 0 if unknown. It may throw to stop the download.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress = {};
  bool offline = false;  ///< Never use the network, as with HF_HUB_OFFLINE.
};

/// The path of a whole file of the model, downloaded if need be into the cache that huggingface_hub uses.
/// A cached file of a commit hash needs no network; a branch or tag is looked up each time, and taken from
/// the cache if the hub cannot be reached. A download that was cut off resumes. Honours HF_ENDPOINT, HF_HOME,
/// HF_HUB_CACHE, HF_TOKEN, HF_HUB_OFFLINE, CURL_CA_BUNDLE and SSL_CERT_FILE.
///
/// Throws ModelError if there is no such model or file or its hash is wrong, and FileError if it cannot be
/// fetched or stored.
std::filesystem::path hub_file(const HubModel& model, const std::string& file,
                               const HubOptions& options = {});

/// The model with the commit hash that its revision names now, so that all its files come from one commit.
/// It fetches config.json. A local folder gets an empty revision.
HubModel pinned(const HubModel& model, const HubOptions& options = {});

/// In lower-case hexadecimal.
std::string sha256_of(const std::filesystem::path& file);

}  // namespace danwa
