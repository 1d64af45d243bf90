#include "bundle/hub_download.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <openssl/evp.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "base/files.h"
#include "danwa/error.h"

namespace danwa {
namespace {

constexpr int max_fruitless_attempts = 3;

std::string digest_of(const EVP_MD* kind, std::string_view prefix, std::string_view bytes) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest = {};
  unsigned size = 0;
  if (!context || EVP_DigestInit_ex(context.get(), kind, nullptr) != 1 ||
      EVP_DigestUpdate(context.get(), prefix.data(), prefix.size()) != 1 ||
      EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()) != 1 ||
      EVP_DigestFinal_ex(context.get(), digest.data(), &size) != 1) {
    throw Error("OpenSSL cannot compute a hash; check its configuration");
  }
  std::string hex;
  for (unsigned i = 0; i < size; ++i) hex += fmt::format("{:02x}", digest[i]);
  return hex;
}

bool holds_blob(const std::filesystem::path& path, const HubBlob& blob) {
  if (!std::filesystem::is_regular_file(path)) return false;
  if (blob.size != 0 && std::filesystem::file_size(path) != blob.size) return false;
  if (is_hex(blob.etag, 64)) return sha256_of(path) == blob.etag;
  if (!is_hex(blob.etag, 40)) return true;  // A mirror's own tag tells nothing of the contents.
  const MappedFile file(path);
  return digest_of(EVP_sha1(), fmt::format("blob {}", file.bytes().size()) + '\0', file.bytes()) == blob.etag;
}

/// A file that outlives a failure, unlike an OutputFile.
class AppendedFile {
 public:
  explicit AppendedFile(const std::filesystem::path& path)
      : path_(path), descriptor_(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
    check(descriptor_ >= 0);
  }
  AppendedFile(const AppendedFile&) = delete;
  AppendedFile& operator=(const AppendedFile&) = delete;
  ~AppendedFile() { ::close(descriptor_); }

  std::uint64_t size() const { return ::lseek(descriptor_, 0, SEEK_END); }
  void clear() const { check(::ftruncate(descriptor_, 0) == 0); }
  void sync() const { check(::fsync(descriptor_) == 0); }

  /// Where a file system has no locks, the hash still guards the result.
  void lock() const {
    while (::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
  }

  void append(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
      check(count >= 0 || errno == EINTR);
      if (count > 0) bytes.remove_prefix(count);
    }
  }

 private:
  void check(bool done) const {
    if (!done) throw std::filesystem::filesystem_error("", path_, {errno, std::generic_category()});
  }

  std::filesystem::path path_;
  int descriptor_;
};

/// Tries again for as long as the file grows.
void fetch_rest(const HttpRequest& request, const HubBlob& blob, const AppendedFile& part,
                const std::string& place, const HubOptions& options) {
  std::uint64_t most = part.size();
  for (int fruitless = 0; blob.size == 0 || part.size() < blob.size;) {
    std::uint64_t done = part.size();
    const HttpReply reply = http_get(request, done, [&](std::string_view bytes) {
      done += bytes.size();
      if (blob.size != 0 && done > blob.size) {
        part.clear();
        throw FileError(fmt::format("{}: the hub sent more than it announced; check HF_ENDPOINT", place));
      }
      part.append(bytes);
      if (options.progress) options.progress(done, blob.size);
    });
    if (reply.failure.empty()) return;
    if (reply.range_refused) part.clear();
    fruitless = done > most ? 0 : fruitless + 1;
    most = std::max(most, done);
    if (fruitless == max_fruitless_attempts) {
      throw FileError(fmt::format("{}: the download stopped after {} bytes: {}; run again to resume it",
                                  place, done, reply.failure));
    }
  }
}

}  // namespace

bool is_hex(std::string_view text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string sha256_of(const std::filesystem::path& file) {
  return digest_of(EVP_sha256(), "", MappedFile(file).bytes());
}

void download_blob(const HttpRequest& request, const HubBlob& blob, const std::filesystem::path& path,
                   const std::filesystem::path& lock, const std::string& place, const HubOptions& options) {
  std::filesystem::create_directories(path.parent_path());
  std::filesystem::create_directories(lock.parent_path());
  const AppendedFile turn(lock);
  turn.lock();
  if (holds_blob(path, blob)) return;
  const std::filesystem::path aside = path.string() + ".incomplete";
  const AppendedFile part(aside);
  // What an earlier run left may be what is wrong, so a resumed download gets a second try from the start.
  for (bool resumed = part.size() > 0;; resumed = false) {
    fetch_rest(request, blob, part, place, options);
    if (holds_blob(aside, blob)) break;
    part.clear();
    if (!resumed) {
      throw FileError(
          fmt::format("{}: the download does not have the hash that the hub gives for it; try again, or "
                      "check HF_ENDPOINT",
                      place));
    }
  }
  part.sync();
  std::filesystem::rename(aside, path);
}

}  // namespace danwa
