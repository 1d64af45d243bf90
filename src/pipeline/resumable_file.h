#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace danwa {

/// An output that a killed job can go on with. It grows in a hidden file beside its final place, and a
/// second hidden file tells how far it is whole.
class ResumableFile {
 public:
  struct Progress {
    std::uint64_t job = 0;
    std::uint64_t lines = 0;  ///< Of the input.
    std::uint64_t bytes = 0;  ///< Of the output.
    std::uint64_t failures = 0;
  };

  /// How far an earlier run got. `job` is whatever must be the same for its work to count.
  static Progress progress_of(const std::filesystem::path& path, std::string_view job);

  ResumableFile(std::filesystem::path path, std::string_view job);

  const Progress& progress() const { return progress_; }
  void write(std::string_view bytes);
  /// All that the input's first `lines` lines give has been written.
  void mark(std::size_t lines, std::size_t failures);
  void commit();

 private:
  void check_streams() const;

  std::filesystem::path path_;
  Progress progress_;
  std::ofstream part_;
  std::ofstream journal_;
};

}  // namespace danwa
