#include "base/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "danwa/error.h"

namespace danwa {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno(const fs::path& path, std::string_view action) {
  const std::string reason = std::generic_category().message(errno);
  throw FileError(fmt::format("{}: cannot {}: {}; check the path, its permissions and the free space",
                              path.string(), action, reason));
}

struct InputDescriptor {
  explicit InputDescriptor(const fs::path& path) : number(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (number < 0 && errno == ENOENT) {
      throw FileError(fmt::format("{}: no such file; check the path", path.string()));
    }
    if (number < 0) throw_errno(path, "read");
    ::fstat(number, &status);
  }
  InputDescriptor(const InputDescriptor&) = delete;
  InputDescriptor& operator=(const InputDescriptor&) = delete;
  ~InputDescriptor() { ::close(number); }

  int number;
  struct stat status = {};
};

std::string path_of_descriptor(int number) { return fmt::format("/proc/self/fd/{}", number); }

/// The first name beside `path` that `take` can have; empty, with errno set, if it fails for another cause.
template <class Take>
fs::path name_aside(const fs::path& path, Take take) {
  for (int attempt = 0;; ++attempt) {
    fs::path name = path.parent_path() / fmt::format(".danwa-{}-{}.part", ::gettid(), attempt);
    if (take(name.c_str())) return name;
    if (errno != EEXIST) return {};
  }
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit) {
  const InputDescriptor file(path);
  const auto check = [&](std::size_t size) {
    if (size > limit) {
      throw LimitError(fmt::format("{}: larger than the limit of {} MiB; split it into smaller files",
                                   path.string(), limit >> 20));
    }
  };
  check(file.status.st_size);
  std::string bytes;
  bytes.reserve(file.status.st_size);
  std::array<char, 1 << 16> buffer;
  while (const ssize_t count = ::read(file.number, buffer.data(), buffer.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw_errno(path, "read");
    check(bytes.size() + count);
    bytes.append(buffer.data(), count);
  }
  return bytes;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  struct stat existing = {};
  const bool exists = ::stat(path_.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }
  std::error_code ignored;  // Whatever goes wrong here, open() reports.
  if (exists && fs::is_symlink(path_, ignored)) path_ = fs::canonical(path_, ignored);
  fs::create_directories(path_.parent_path(), ignored);
  // A file without a name leaves nothing behind if the process is killed. Some file systems have none.
  descriptor_ = ::open((path_.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
  if (descriptor_ < 0 || ::access(path_of_descriptor(descriptor_).c_str(), F_OK) != 0) {
    if (descriptor_ >= 0) ::close(descriptor_);
    aside_ = name_aside(path_, [&](const char* name) {
      descriptor_ = ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      return descriptor_ >= 0;
    });
    if (aside_.empty()) fail();
  }
  if (exists) ::fchmod(descriptor_, existing.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!aside_.empty()) ::unlink(aside_.c_str());
}

void OutputFile::fail() const { throw_errno(path_, "write"); }

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail();
    bytes.remove_prefix(count);
  }
}

void OutputFile::commit() {
  if (struct stat status = {};
      aside_.empty() && ::fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) {
    aside_ = name_aside(path_, [from = path_of_descriptor(descriptor_)](const char* name) {
      return ::linkat(AT_FDCWD, from.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
    });
    if (aside_.empty()) fail();
  }
  if (::close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!aside_.empty() && ::rename(aside_.c_str(), path_.c_str()) != 0) fail();
  aside_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

MappedFile::MappedFile(const fs::path& path) {
  const InputDescriptor file(path);
  if (file.status.st_size == 0) return;
  void* address = ::mmap(nullptr, file.status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file.number, 0);
  if (address == MAP_FAILED) throw_errno(path, "read");
  address_ = address;
  size_ = file.status.st_size;
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) ::munmap(address_, size_);
}

}  // namespace danwa
