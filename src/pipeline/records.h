#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/line_reader.h"
#include "formats/format.h"
#include "pipeline/inputs.h"

namespace danwa {

/// What one thread reads at once: a whole file, or a line of a JSON Lines file.
struct Record {
  const InputFile* file = nullptr;
  const Format* format = nullptr;  ///< Null for the record without documents that follows a file's last line.
  std::size_t line = 0;            ///< From 1; 0 for a whole file.
  std::optional<std::string> bytes = {};  ///< None if the file is still to be read.
  std::exception_ptr failure = {};        ///< Why the rest of the file cannot be read.
  bool alone = true;  ///< No other record of the file has documents. Known only with `look_ahead`.

  bool ends_file() const { return line == 0; }
  /// As in "talks.jsonl:41".
  std::string place() const;
};

/// Throws InputError or FileError.
std::vector<Document> documents_of(Record& record, const ReadOptions& options);

/// Cuts the inputs into records. It does little work itself, so that the threads can share the rest.
class RecordStream {
 public:
  /// With `look_ahead` a file's first line waits for its second.
  RecordStream(std::span<const InputFile> files, const ReadOptions& options, bool look_ahead = false);

  std::optional<Record> next();

 private:
  Record open_next_file();
  Record next_line();

  std::span<const InputFile> files_;
  const ReadOptions& options_;
  bool look_ahead_;
  std::optional<LineReader> lines_;
  Record last_;
};

}  // namespace danwa
