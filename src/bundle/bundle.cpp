#include "bundle/bundle.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <sstream>

#include "base/environment.h"
#include "base/files.h"
#include "danwa/error.h"

namespace danwa {
namespace {

namespace fs = std::filesystem;

/// The program or shared library that this code was linked into.
fs::path own_binary() {
  Dl_info symbol;
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<const void*>(&own_binary), &symbol, reinterpret_cast<void**>(&object),
          RTLD_DL_LINKMAP);
  const bool library = object != nullptr && object->l_name[0] != '\0';
  std::error_code ignored;
  return fs::canonical(library ? object->l_name : "/proc/self/exe", ignored);
}

std::vector<fs::path> model_folders() {
  std::vector<fs::path> folders;
  std::istringstream list(environment("DANWA_MODELS"));
  for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);
  // The binary lies in the prefix itself (a Python package), in bin/ or lib/, or in lib/ARCHITECTURE/.
  fs::path prefix = own_binary();
  for (int up = 0; up < 3; ++up) {
    prefix = prefix.parent_path();
    if (std::error_code ignored; fs::is_directory(prefix / "share/danwa/models", ignored)) {
      folders.push_back(prefix / "share/danwa/models");
      break;
    }
  }
  return folders;
}

/// What the manifest's checksum of itself covers: all that changes a result, but not the description, nor how
/// the JSON is laid out. Stored bundles depend on this text.
std::string settings_of(const Manifest& manifest) {
  const EncoderShape& shape = manifest.encoder;
  std::string text =
      fmt::format("{} {} {} {} {} {} {} {} {}", manifest.architecture, manifest.architecture_version,
                  shape.layers, shape.width, shape.heads, shape.inner, shape.vocabulary, shape.positions,
                  std::bit_cast<std::uint64_t>(shape.epsilon));
  for (const auto& [name, size] : manifest.sizes) text += fmt::format("\n{} {}", name, size);
  for (const std::string& label : manifest.labels) text += "\n" + label;
  for (const Treebank& treebank : manifest.treebanks) {
    text += fmt::format("\n{} {}", treebank.name, treebank.language);
    for (const std::string& label : treebank.labels) text += " " + label;
  }
  for (const auto& [name, value] : manifest.calibration) {
    text += fmt::format("\n{} {}", name, std::bit_cast<std::uint64_t>(value));
  }
  if (manifest.adapter_rank != 0) text += fmt::format("\n{} {}", manifest.adapter_rank, manifest.base.sha256);
  return text;
}

bool holds_bundle(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / manifest_file, ignored);
}

}  // namespace

std::string checksum(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

Manifest read_bundle_manifest(const fs::path& folder) {
  if (!holds_bundle(folder)) {
    throw ModelError(fmt::format("{}: not a model, for it has no {}; name a folder that `danwa train` wrote",
                                 folder.string(), manifest_file));
  }
  return read_manifest(read_file(folder / manifest_file), folder / manifest_file);
}

Bundle read_bundle(const fs::path& folder) {
  Manifest manifest = read_bundle_manifest(folder);
  const auto damaged = [&](const char* name, std::string_view fault) {
    return ModelError(fmt::format("{}: damaged model ({}); fetch or train the model again",
                                  (folder / name).string(), fault));
  };
  const auto verify = [&](const char* name, std::string_view bytes) {
    if (checksum(bytes) != manifest.checksums[name]) throw damaged(name, "it does not match its checksum");
  };
  verify(manifest_file, settings_of(manifest));
  const auto checked = [&](const char* name) {
    if (!fs::exists(folder / name)) throw damaged(name, "the file is missing");
    auto file = std::make_shared<const MappedFile>(folder / name);
    verify(name, file->bytes());
    return file;
  };
  const auto weights = checked(weights_file);
  std::string tokenizer(manifest.adapter_rank == 0 ? checked(tokenizer_file)->bytes() : "");
  return {std::move(manifest), read_safetensors(weights->bytes(), weights, folder / weights_file).arrays,
          std::move(tokenizer), folder};
}

void write_bundle(const Bundle& bundle, const fs::path& folder) {
  const std::string weight_bytes = write_safetensors({bundle.weights});
  Manifest manifest = bundle.manifest;
  manifest.checksums = {{manifest_file, checksum(settings_of(manifest))},
                        {weights_file, checksum(weight_bytes)},
                        {tokenizer_file, checksum(bundle.tokenizer)}};
  OutputFile weights(folder / weights_file);
  OutputFile tokenizer(folder / tokenizer_file);
  OutputFile description(folder / manifest_file);
  weights.write(weight_bytes);
  tokenizer.write(bundle.tokenizer);
  description.write(write_manifest(manifest));
  weights.commit();
  if (manifest.adapter_rank == 0) tokenizer.commit();
  description.commit();
}

std::unique_ptr<SubwordTokenizer> tokenizer_of(const Bundle& bundle) {
  auto tokenizer = load_tokenizer(bundle.tokenizer, bundle.place + "/tokenizer.json");
  if (tokenizer->size() > bundle.manifest.encoder.vocabulary) {
    throw ModelError(bundle.place +
                     ": the tokenizer has more entries than the encoder; use the encoder's own");
  }
  return tokenizer;
}

std::vector<fs::path> installed_bundles() {
  std::vector<fs::path> bundles;
  for (const fs::path& folder : model_folders()) {
    const std::size_t before = bundles.size();
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
      const bool hidden = std::ranges::count(bundles, entry.path().filename(), &fs::path::filename) > 0;
      if (!hidden && holds_bundle(entry)) bundles.push_back(entry);
    }
    std::sort(bundles.begin() + before, bundles.end());
  }
  return bundles;
}

std::optional<fs::path> installed_bundle(const std::string& name) {
  for (const fs::path& bundle : installed_bundles()) {
    if (bundle.filename() == name) return bundle;
  }
  return std::nullopt;
}

fs::path find_bundle(const std::string& model) {
  if (const std::optional<fs::path> installed = installed_bundle(model)) return *installed;
  if (std::error_code ignored; fs::is_directory(model, ignored)) return model;
  std::string names;
  for (const fs::path& bundle : installed_bundles())
    names += (names.empty() ? "" : ", ") + bundle.filename().string();
  throw ModelError(fmt::format("{}: no such model or folder; {}", model,
                               names.empty()
                                   ? "no model is installed, so reinstall danwa or name a bundle's folder"
                                   : "name a bundle's folder or an installed model (" + names + ")"));
}

}  // namespace danwa
