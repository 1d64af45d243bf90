#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace danwa {

/// Reads a file or a pipe a line at a time, and waits for no more input than it needs. Throws FileError.
class LineReader {
 public:
  /// "-" is standard input. `name` is the place that errors give.
  LineReader(const std::filesystem::path& path, std::string name);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  /// The unread bytes up to the end of the next line that is not blank, or as far as max_input_bytes. They
  /// stay unread. The view lasts until the next call.
  std::string_view peek();

  /// Puts the next line, with its end, in `line`; false if there is none. Of a line longer than
  /// max_input_bytes only a little more than that is kept.
  bool next(std::string& line);

  /// All that is unread, or a little more than max_input_bytes of it.
  std::string rest();

  /// Gives out these bytes in place of all that is unread.
  void replace_rest(std::string bytes);

 private:
  bool fill();
  std::string_view unread() const { return std::string_view(buffer_).substr(start_); }

  std::string name_;
  int descriptor_;
  std::string buffer_;
  std::size_t start_ = 0;
  bool exhausted_ = false;
};

}  // namespace danwa
