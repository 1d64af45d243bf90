#include "base/line_reader.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/files.h"
#include "danwa/error.h"

namespace danwa {
namespace {

[[noreturn]] void fail_to_read(const std::string& name) {
  if (errno == ENOENT) throw FileError(name + ": no such file; check the path");
  throw FileError(fmt::format("{}: cannot read: {}; check the path and its permissions", name,
                              std::generic_category().message(errno)));
}

}  // namespace

LineReader::LineReader(const std::filesystem::path& path, std::string name)
    : name_(std::move(name)),
      descriptor_(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail_to_read(name_);
}

LineReader::~LineReader() { ::close(descriptor_); }

bool LineReader::fill() {
  buffer_.erase(0, std::exchange(start_, 0));
  std::array<char, 1 << 16> block;
  while (!exhausted_) {
    const ssize_t count = ::read(descriptor_, block.data(), block.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_to_read(name_);
    buffer_.append(block.data(), count);
    exhausted_ = count == 0;
    break;
  }
  return !exhausted_;
}

std::string_view LineReader::peek() {
  bool blank = true;
  for (std::size_t size = 0; size < unread().size() || (size <= max_input_bytes && fill()); ++size) {
    const char byte = buffer_[start_ + size];
    if (byte == '\n' && !blank) return unread().substr(0, size + 1);
    blank = blank && (byte == '\n' || byte == '\r' || byte == ' ' || byte == '\t');
  }
  return unread();
}

bool LineReader::next(std::string& line) {
  line.clear();
  while (!unread().empty() || fill()) {
    const std::size_t end = unread().find('\n');
    const std::string_view part = unread().substr(0, end == std::string_view::npos ? end : end + 1);
    if (line.size() <= max_input_bytes) line += part;
    start_ += part.size();
    if (end != std::string_view::npos) break;
  }
  return !line.empty();
}

std::string LineReader::rest() {
  while (fill() && buffer_.size() <= max_input_bytes) {
  }
  return std::exchange(buffer_, {});
}

void LineReader::replace_rest(std::string bytes) {
  buffer_ = std::move(bytes);
  start_ = 0;
  exhausted_ = true;
}

}  // namespace danwa
