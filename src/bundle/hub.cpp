#include "bundle/hub.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "base/environment.h"
#include "base/files.h"
#include "base/http.h"
#include "base/unicode.h"
#include "bundle/hub_download.h"
#include "danwa/error.h"

namespace danwa {
namespace {

constexpr std::size_t commit_digits = 40;

/// Whether the text is safe both in a URL and as a path below a folder.
bool is_plain_path(std::string_view text) {
  const auto plain = [](unsigned char letter) {
    return (letter < 0x80 && std::isalnum(letter) != 0) ||
           std::string_view("._-+/").find(letter) != std::string_view::npos;
  };
  const std::string enclosed = fmt::format("/{}/", text);
  return std::ranges::all_of(text, plain) && enclosed.find("//") == std::string::npos &&
         enclosed.find("/./") == std::string::npos && enclosed.find("/../") == std::string::npos;
}

std::string with_slashes_as(std::string text, std::string_view replacement) {
  for (std::size_t at; (at = text.find('/')) != std::string::npos;) text.replace(at, 1, replacement);
  return text;
}

std::filesystem::path folder_from(const char* variable, const std::filesystem::path& absent) {
  const std::string value = environment(variable, absent);
  return value.starts_with("~/") ? environment("HOME") + value.substr(1) : value;
}

std::filesystem::path hub_home() {
  return folder_from("HF_HOME", folder_from("XDG_CACHE_HOME", "~/.cache") / "huggingface");
}

bool is_switched_on(std::string value) {
  for (char& letter : value) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return value == "1" || value == "ON" || value == "YES" || value == "TRUE";
}

std::string first_word_of(const std::filesystem::path& file) {
  if (!std::filesystem::is_regular_file(file)) return {};
  const std::string text = read_file(file);
  return text.substr(0, text.find_first_of(" \r\n"));
}

std::string hub_token() {
  if (is_switched_on(environment("HF_HUB_DISABLE_IMPLICIT_TOKEN"))) return {};
  const std::string token(trim(environment("HF_TOKEN")));
  if (std::ranges::any_of(token, [](unsigned char letter) { return letter <= ' '; })) {
    throw UsageError("HF_TOKEN holds a space or a line break; set it to the token alone");
  }
  return token.empty() ? first_word_of(folder_from("HF_TOKEN_PATH", hub_home() / "token")) : token;
}

/// One file of one model, on the hub and in the cache.
class HubEntry {
 public:
  HubEntry(const HubModel& model, const std::string& file, const HubOptions& options)
      : model_(model),
        file_(file),
        options_(options),
        place_(model.name + '/' + file),
        folder_(folder_from("HF_HUB_CACHE", folder_from("HUGGINGFACE_HUB_CACHE", hub_home() / "hub")) /
                ("models--" + with_slashes_as(model.name, "--"))) {}

  /// Brings the file into the cache, checks it, and returns its commit.
  std::string fetch() const {
    const bool is_pinned = is_hex(model_.revision, commit_digits);
    std::string known = is_pinned ? model_.revision : first_word_of(reference());
    if (is_pinned && is_sound(known)) return known;
    if (options_.offline ||
        is_switched_on(environment("HF_HUB_OFFLINE", environment("TRANSFORMERS_OFFLINE")))) {
      return cached(known, "downloads are switched off; unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE");
    }
    const HttpReply reply = http_head(request(model_.revision, "HF_HUB_ETAG_TIMEOUT"));
    if (reply.status == 404 || ((reply.status == 401 || reply.status == 403) && !is_cached(known))) {
      throw ModelError(fmt::format(
          "{}: there is no such folder, and the hub has no such file at revision {} (status {}); check the "
          "name, or set HF_TOKEN if the model is private or gated",
          place_, model_.revision, reply.status));
    }
    if (!reply.failure.empty()) {
      return cached(known, fmt::format("the hub cannot be reached: {}; check the network", reply.failure));
    }
    std::string commit = download(reply);
    if (!is_pinned && commit != known) write_file(reference(), commit);
    return commit;
  }

  std::filesystem::path snapshot(const std::string& commit) const {
    return folder_ / "snapshots" / commit / file_;
  }

  void check_hash(const std::filesystem::path& path) const {
    if (options_.sha256.empty()) return;
    if (const std::string found = sha256_of(path); found != options_.sha256) {
      throw ModelError(
          fmt::format("{}: its SHA-256 is {}, not {}; use the revision that the model was made with",
                      path.string(), found, options_.sha256));
    }
  }

 private:
  std::filesystem::path reference() const { return folder_ / "refs" / model_.revision; }

  bool is_cached(const std::string& commit) const {
    return is_hex(commit, commit_digits) && std::filesystem::is_regular_file(snapshot(commit));
  }

  bool is_sound(const std::string& commit) const {
    return is_cached(commit) && (options_.sha256.empty() || sha256_of(snapshot(commit)) == options_.sha256);
  }

  std::string cached(const std::string& commit, const std::string& obstacle) const {
    if (!is_cached(commit)) {
      throw FileError(fmt::format("{}: it is not in {}, and {}, or name a folder that holds the model",
                                  place_, folder_.parent_path().string(), obstacle));
    }
    check_hash(snapshot(commit));
    return commit;
  }

  HttpRequest request(const std::string& revision, const char* timeout_variable) const {
    std::string endpoint = environment("HF_ENDPOINT", "https://huggingface.co");
    endpoint.erase(endpoint.find_last_not_of('/') + 1);
    return {.url = fmt::format("{}/{}/resolve/{}/{}", endpoint, model_.name, with_slashes_as(revision, "%2F"),
                               file_),
            .token = hub_token(),
            .timeout_seconds =
                std::clamp(std::strtol(environment(timeout_variable, "30").c_str(), nullptr, 10), 1L, 3600L)};
  }

  std::string download(const HttpReply& head) const {
    std::string commit = head.header("x-repo-commit");
    HubBlob blob{head.header(head.headers.contains("x-linked-etag") ? "x-linked-etag" : "etag")};
    if (blob.etag.starts_with("W/")) blob.etag.erase(0, 2);
    std::erase(blob.etag, '"');
    const char* size =
        head.status == 200 && !head.headers.contains("x-linked-size") ? "content-length" : "x-linked-size";
    blob.size = std::strtoull(head.header(size).c_str(), nullptr, 10);
    if (!is_hex(commit, commit_digits) || !is_plain_path(blob.etag) ||
        blob.etag.find('/') != std::string::npos ||
        (is_hex(model_.revision, commit_digits) && commit != model_.revision)) {
      throw FileError(fmt::format(
          "{}: the reply does not name the commit and the file's hash as the hub does; check HF_ENDPOINT",
          place_));
    }
    if (commit != model_.revision && is_sound(commit)) return commit;
    const std::filesystem::path stored = folder_ / "blobs" / blob.etag;
    download_blob(request(commit, "HF_HUB_DOWNLOAD_TIMEOUT"), blob, stored,
                  folder_.parent_path() / ".locks" / folder_.filename() / (blob.etag + ".lock"), place_,
                  options_);
    link(stored, snapshot(commit));
    check_hash(snapshot(commit));
    return commit;
  }

  static void link(const std::filesystem::path& stored, const std::filesystem::path& pointer) {
    std::filesystem::create_directories(pointer.parent_path());
    const std::filesystem::path aside = pointer.parent_path() / fmt::format(".danwa-{}.part", ::gettid());
    std::filesystem::remove(aside);
    std::error_code no_links;
    std::filesystem::create_symlink(stored.lexically_relative(pointer.parent_path()), aside, no_links);
    if (no_links) std::filesystem::copy_file(stored, aside);
    std::filesystem::rename(aside, pointer);
  }

  const HubModel& model_;
  const std::string& file_;
  const HubOptions& options_;
  std::string place_;
  std::filesystem::path folder_;
};

struct HubResult {
  std::filesystem::path path;
  std::string commit;
};

HubResult locate(const HubModel& model, const std::string& file, const HubOptions& options) try {
  if (!is_plain_path(file)) {
    throw ModelError(fmt::format("{}: '{}' is no file of a model; check its manifest", model.name, file));
  }
  const HubEntry entry(model, file, options);
  if (std::filesystem::is_directory(model.name)) {
    const std::filesystem::path path = std::filesystem::path(model.name) / file;
    if (!std::filesystem::is_regular_file(path)) {
      throw ModelError(
          fmt::format("{}: no such file; name a folder that holds the whole model", path.string()));
    }
    entry.check_hash(path);
    return {path, ""};
  }
  if (!is_plain_path(model.name) || std::ranges::count(model.name, '/') > 1) {
    throw ModelError(fmt::format("{}: no such folder, nor a name like owner/model; check it", model.name));
  }
  if (!is_plain_path(model.revision)) {
    throw ModelError(
        fmt::format("{}: '{}' is no revision; give a branch, a tag or a commit", model.name, model.revision));
  }
  std::string commit = entry.fetch();
  return {entry.snapshot(commit), commit};
} catch (const std::filesystem::filesystem_error& error) {
  throw FileError(
      fmt::format("{}: {}; check its permissions and the free space, or set HF_HOME to another folder",
                  error.path1().string(), error.code().message()));
}

}  // namespace

std::filesystem::path hub_file(const HubModel& model, const std::string& file, const HubOptions& options) {
  return locate(model, file, options).path;
}

HubModel pinned(const HubModel& model, const HubOptions& options) {
  return {model.name,
          locate(model, "config.json", {.progress = options.progress, .offline = options.offline}).commit};
}

}  // namespace danwa
