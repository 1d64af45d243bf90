#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "base/files.h"
#include "pipeline/batch.h"
#include "pipeline/records.h"
#include "pipeline/resumable_file.h"

namespace danwa {

/// An id as one file name. Different ids give different names.
std::string file_name_for(std::string_view id);

/// Decides where each document of a batch goes, and writes it there. The const methods may be called from
/// any thread; the others are called in the order of the records, one at a time.
class Outputs {
 public:
  /// Throws UsageError if an output would replace an input, or if standard output cannot hold them all.
  Outputs(const BatchOptions& options, const OutputKind& kind, std::span<const InputFile> files,
          const Console& console);

  /// With `resume`: whether an earlier run wrote all of this input,
  bool is_finished(const InputFile& file) const;
  /// how many of its lines it got through,
  std::size_t finished_lines(const InputFile& file) const;
  /// and whether it wrote this one of the input's several documents.
  bool is_finished(const InputFile& file, const std::string& id) const;

  /// `several`: the input has other documents too. No `text`: the document is finished. Throws InputError if
  /// its place is taken.
  void write(const Record& record, const std::string& id, bool several,
             const std::optional<std::string>& text);

  /// Follows each record's documents. Returns how many documents of the input failed in earlier runs.
  std::size_t finish(const Record& record, std::size_t failures);

 private:
  using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

  /// The output of a whole input, and of one of an input's several documents.
  std::filesystem::path path_for(const InputFile& file) const;
  std::filesystem::path path_for(const InputFile& file, const std::string& id) const;
  std::string job_of(const InputFile& file) const;
  bool is_input(const std::filesystem::path& path) const;
  void claim(const std::filesystem::path& path, const Record& record);
  void open(const Record& record);
  void append(std::string_view text);

  const BatchOptions& options_;
  const OutputKind& kind_;
  const Console& console_;
  bool to_console_;
  bool one_input_;  // One file was named, and no folder.
  bool one_file_;
  bool to_folder_;
  std::set<FileIdentity> inputs_;
  std::unordered_set<std::string> claimed_;

  // The output that is being written.
  std::optional<OutputFile> file_;
  std::optional<ResumableFile> resumable_;
  bool opened_ = false;
  bool has_documents_ = false;
  std::size_t failures_ = 0;
  std::size_t earlier_failures_ = 0;
};

}  // namespace danwa
