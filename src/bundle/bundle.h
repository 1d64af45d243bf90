#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bundle/manifest.h"
#include "bundle/safetensors.h"
#include "tokenize/subwords.h"

namespace danwa {

inline constexpr const char* manifest_file = "manifest.json";
inline constexpr const char* weights_file = "weights.safetensors";
inline constexpr const char* tokenizer_file = "tokenizer.json";

/// A model as it is stored: a folder of these three files. An adapter's has no tokenizer.
struct Bundle {
  Manifest manifest;
  Arrays weights;
  std::string tokenizer;
  std::string place = {};  ///< For errors.
};

/// Checks each file against its checksum in the manifest. Throws ModelError.
Bundle read_bundle(const std::filesystem::path& folder);

/// Replaces the bundle's files only once all are written, and leaves other files in the folder alone.
void write_bundle(const Bundle& bundle, const std::filesystem::path& folder);

Manifest read_bundle_manifest(const std::filesystem::path& folder);

/// The bundle's tokenizer. Throws ModelError if it has ids that the encoder lacks.
std::unique_ptr<SubwordTokenizer> tokenizer_of(const Bundle& bundle);

/// The bundles in the folders of $DANWA_MODELS and in share/danwa/models beside the program or library.
std::vector<std::filesystem::path> installed_bundles();
std::optional<std::filesystem::path> installed_bundle(const std::string& name);

/// The folder of the installed model of this name or, if there is none, the folder of this name.
std::filesystem::path find_bundle(const std::string& model);

/// XXH3-64, in hexadecimal.
std::string checksum(std::string_view bytes);

}  // namespace danwa
