#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace danwa {

/// The most bytes of one document, or of one file that is read whole.
inline constexpr std::size_t max_input_bytes = std::size_t{256} << 20;

/// All of a file. Throws FileError, or LimitError past `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::size_t limit = max_input_bytes);

/// A file that appears whole or not at all: it is written aside and renamed by commit(). Missing folders
/// are made. A device or pipe, such as /dev/stdout, is written in place.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path aside_;
  int descriptor_ = -1;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

/// A read-only view of a whole file.
class MappedFile {
 public:
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace danwa
