#include "pipeline/resumable_file.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "danwa/error.h"

namespace danwa {
namespace {

std::filesystem::path hidden_beside(const std::filesystem::path& path, std::string_view suffix) {
  return path.parent_path() / fmt::format(".{}.{}", path.filename().string(), suffix);
}

}  // namespace

ResumableFile::Progress ResumableFile::progress_of(const std::filesystem::path& path, std::string_view job) {
  const Progress fresh{.job = XXH3_64bits(job.data(), job.size())};
  Progress found;
  std::ifstream journal(hidden_beside(path, "progress"));
  journal >> found.job >> found.lines >> found.bytes >> found.failures;
  std::error_code missing;
  const auto written = std::filesystem::file_size(hidden_beside(path, "part"), missing);
  return journal && !missing && found.job == fresh.job && found.bytes <= written ? found : fresh;
}

ResumableFile::ResumableFile(std::filesystem::path path, std::string_view job)
    : path_(std::move(path)), progress_(progress_of(path_, job)) {
  std::error_code ignored;  // Whatever goes wrong here, the streams report.
  std::filesystem::create_directories(path_.parent_path(), ignored);
  journal_.open(hidden_beside(path_, "progress"));
  part_.open(hidden_beside(path_, "part"), std::ios::app);
  mark(progress_.lines, progress_.failures);
  std::filesystem::resize_file(hidden_beside(path_, "part"), progress_.bytes);
}

void ResumableFile::check_streams() const {
  if (part_ && journal_) return;
  throw FileError(fmt::format("{}: cannot write: {}; check the path, its permissions and the free space",
                              path_.string(), std::generic_category().message(errno)));
}

void ResumableFile::write(std::string_view bytes) {
  part_ << bytes << std::flush;
  check_streams();
  progress_.bytes += bytes.size();
}

void ResumableFile::mark(std::size_t lines, std::size_t failures) {
  progress_.lines = lines;
  progress_.failures = failures;
  // The numbers only grow, so each entry covers the one before it.
  journal_.seekp(0) << fmt::format("{} {} {} {}\n", progress_.job, lines, progress_.bytes, progress_.failures)
                    << std::flush;
  check_streams();
}

void ResumableFile::commit() {
  part_.close();
  journal_.close();
  check_streams();
  std::filesystem::rename(hidden_beside(path_, "part"), path_);
  std::filesystem::remove(hidden_beside(path_, "progress"));
}

}  // namespace danwa
