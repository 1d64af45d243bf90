#include "pipeline/outputs.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "base/unicode.h"
#include "danwa/error.h"

namespace danwa {
namespace {

std::optional<std::pair<std::uint64_t, std::uint64_t>> identity_of_file(const std::filesystem::path& path) {
  struct stat status = {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return std::pair(status.st_dev, status.st_ino);
}

bool is_up_to_date(const std::filesystem::path& output, const InputFile& input) {
  std::error_code missing;
  const auto read = std::filesystem::last_write_time(input.path, missing);
  return !missing && identity_of_file(output) && std::filesystem::last_write_time(output, missing) >= read;
}

bool is_folder(const std::filesystem::path& path) {
  std::error_code unreadable;
  return path != "-" && std::filesystem::is_directory(path, unreadable);
}

}  // namespace

std::string file_name_for(std::string_view id) {
  constexpr std::size_t longest_name = 200;
  std::string name;
  for (const char byte : id) {
    const auto code = static_cast<unsigned char>(byte);
    const bool unsafe = code < ' ' ||
                        std::string_view("/\\:*?\"<>|%\x7F").find(byte) != std::string_view::npos ||
                        (name.empty() && (byte == '.' || byte == '-'));
    if (name.size() >= longest_name && starts_code_point(byte)) {
      return fmt::format("{}-{:016x}", name, XXH3_64bits(id.data(), id.size()));
    }
    name += unsafe ? fmt::format("%{:02X}", code) : std::string(1, byte);
  }
  return name;
}

Outputs::Outputs(const BatchOptions& options, const OutputKind& kind, std::span<const InputFile> files,
                 const Console& console)
    : options_(options),
      kind_(kind),
      console_(console),
      to_console_(options.output.empty() || options.output == "-"),
      one_input_(options.inputs.empty() || (options.inputs.size() == 1 && !is_folder(options.inputs[0]))),
      one_file_(files.size() == 1),
      to_folder_(!to_console_ &&
                 (!one_input_ || options.output.ends_with('/') || is_folder(options.output))) {
  if (to_console_ && !kind.concatenates && files.size() > 1) {
    throw UsageError(
        fmt::format("{} holds one document a file, and there are {} inputs; name a folder with -o",
                    kind.extension, files.size()));
  }
  if (to_folder_ && identity_of_file(options.output)) {
    throw UsageError(options.output +
                     " is a file, but with several inputs -o names a folder; name a folder, or "
                     "leave -o out and redirect standard output");
  }
  if (options.shard.count > 1 && !to_console_ && !to_folder_) {
    throw UsageError(
        "shards could replace each other's file; give -o a folder, as in -o parsed/, or redirect standard "
        "output");
  }
  for (const InputFile& file : files) {
    if (options.resume && (to_console_ || file.is_standard_input())) {
      throw UsageError("--resume goes on from files to files; name the inputs, and the output with -o");
    }
    if (const auto identity = identity_of_file(file.is_standard_input() ? "/dev/stdin" : file.path)) {
      inputs_.insert(*identity);
    }
  }
  for (const InputFile& file : files) {
    if (!is_input(to_console_ ? "/dev/stdout" : path_for(file))) continue;
    throw UsageError(fmt::format("{} is an input and would be overwritten; name another output with -o",
                                 to_console_ ? "standard output" : path_for(file).string()));
  }
}

std::filesystem::path Outputs::path_for(const InputFile& file) const {
  if (!to_folder_) return options_.output;
  const auto [index, count] = options_.shard;
  const std::string share = one_file_ && count > 1 ? fmt::format(".{}-of-{}", index, count) : "";
  return options_.output /
         std::filesystem::path(fmt::format("{}{}.{}", file.name.string(), share, kind_.extension));
}

std::filesystem::path Outputs::path_for(const InputFile& file, const std::string& id) const {
  const std::filesystem::path folder = options_.output;
  return (one_input_ ? folder : folder / file.name) /
         fmt::format("{}.{}", file_name_for(id), kind_.extension);
}

std::string Outputs::job_of(const InputFile& file) const {
  std::error_code unreadable;
  return fmt::format("{} {} {} {}/{} {} {}", file.name.string(),
                     std::filesystem::file_size(file.path, unreadable),
                     std::filesystem::last_write_time(file.path, unreadable).time_since_epoch().count(),
                     options_.shard.index, options_.shard.count, kind_.extension, options_.settings);
}

bool Outputs::is_input(const std::filesystem::path& path) const {
  const auto identity = identity_of_file(path);
  return identity && inputs_.contains(*identity);
}

bool Outputs::is_finished(const InputFile& file) const {
  return options_.resume && is_up_to_date(path_for(file), file);
}

std::size_t Outputs::finished_lines(const InputFile& file) const {
  return options_.resume && kind_.concatenates
             ? ResumableFile::progress_of(path_for(file), job_of(file)).lines
             : 0;
}

bool Outputs::is_finished(const InputFile& file, const std::string& id) const {
  return options_.resume && !kind_.concatenates && is_up_to_date(path_for(file, id), file);
}

void Outputs::claim(const std::filesystem::path& path, const Record& record) {
  if (is_input(path)) {
    throw InputError(fmt::format("{}: its output {} is an input; name another folder with -o", record.place(),
                                 path.string()));
  }
  std::error_code unreadable;
  const std::filesystem::path real = std::filesystem::weakly_canonical(path, unreadable);
  if (!claimed_.insert(unreadable ? path : real).second) {
    throw InputError(
        fmt::format("{}: its output {} is that of an earlier document; give each its own name or id",
                    record.place(), path.string()));
  }
}

void Outputs::open(const Record& record) {
  if (opened_) return;
  if (!to_console_) {
    const std::filesystem::path path = path_for(*record.file);
    claim(path, record);
    const bool replaceable = !std::filesystem::is_other(path) && !std::filesystem::is_symlink(path);
    if (options_.resume && kind_.concatenates && replaceable) {
      const ResumableFile::Progress& earlier = resumable_.emplace(path, job_of(*record.file)).progress();
      has_documents_ = earlier.bytes > 0;
      earlier_failures_ = earlier.failures;
    } else {
      file_.emplace(path);
    }
  }
  opened_ = true;
  if (!has_documents_) append(kind_.header);
}

void Outputs::append(std::string_view text) {
  if (text.empty()) return;
  if (resumable_) return resumable_->write(text);
  if (file_) return file_->write(text);
  console_.print(text);
}

void Outputs::write(const Record& record, const std::string& id, bool several,
                    const std::optional<std::string>& text) {
  if (several && !kind_.concatenates) {
    if (to_console_ || identity_of_file(options_.output)) {
      throw UsageError(fmt::format("{} holds one document a file, and {} has several; name a folder with -o",
                                   kind_.extension, record.file->place()));
    }
    const std::filesystem::path path = path_for(*record.file, id);
    claim(path, record);
    if (text) write_file(path, kind_.header + *text);
  } else if (text) {
    open(record);
    if (std::exchange(has_documents_, true)) append(kind_.separator);
    append(*text);
  }
}

std::size_t Outputs::finish(const Record& record, std::size_t failures) {
  failures_ += failures;
  if (!record.ends_file()) {
    if (resumable_) resumable_->mark(record.line, earlier_failures_ + failures_);
    return 0;
  }
  // An input without documents has an empty output; one whose documents all failed has none.
  const bool resumed = !opened_ && finished_lines(*record.file) > 0;
  if (kind_.concatenates && (failures_ == 0 || resumed)) open(record);
  failures_ = 0;
  if (to_console_) return 0;
  if (resumable_ && !record.failure) resumable_->commit();
  if (file_ && !record.failure) file_->commit();
  resumable_.reset();
  file_.reset();
  opened_ = has_documents_ = false;
  return std::exchange(earlier_failures_, 0);
}

}  // namespace danwa
