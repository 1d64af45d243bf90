#include "pipeline/records.h"

#include <fmt/core.h>

#include "base/decoding.h"
#include "base/files.h"
#include "danwa/error.h"
#include "formats/reading.h"
#include "formats/registry.h"
#include "formats/text/json.h"

namespace danwa {
namespace {

constexpr std::string_view json_spaces = " \t\r\n";

bool is_blank_line(std::string_view line) { return line.find_first_not_of(json_spaces) == line.npos; }

/// Whether the first line of a JSON file leaves a value open, as a pretty-printer does.
bool continues_json(std::string_view line) {
  const std::size_t last = line.find_last_not_of(json_spaces);
  if (last == line.npos) return false;
  return line[line.find_first_not_of(json_spaces)] == '[' || line[last] == '{' || line[last] == '[' ||
         line[last] == ',';
}

}  // namespace

std::string Record::place() const {
  return line == 0 ? file->place() : fmt::format("{}:{}", file->place(), line);
}

std::vector<Document> documents_of(Record& record, const ReadOptions& options) {
  if (record.failure) std::rethrow_exception(record.failure);
  if (record.format == nullptr) return {};
  const InputFile& file = *record.file;
  std::string bytes = record.bytes ? std::move(*record.bytes) : read_file(file.path);
  if (record.line == 0) return read_as(*record.format, std::move(bytes), file.place(), file.id, options);

  check_input_size(bytes.size(), record.place());
  check_utf8(bytes, file.place(), record.line);
  std::vector<Document> documents = read_json_from(record.line, bytes, file.place(), options);
  for (Document& document : documents) {
    if (document.id.empty()) document.id = fmt::format("{}-{}", file.id, record.line);
  }
  return documents;
}

RecordStream::RecordStream(std::span<const InputFile> files, const ReadOptions& options, bool look_ahead)
    : files_(files), options_(options), look_ahead_(look_ahead) {
  if (!options.format.empty()) reader_named(options.format);
  check_encoding(options.encoding);
}

std::optional<Record> RecordStream::next() {
  if (!lines_ && files_.empty()) return {};
  try {
    return lines_ ? next_line() : open_next_file();
  } catch (const Error&) {
    lines_.reset();
    return Record{.file = last_.file, .failure = std::current_exception()};
  }
}

Record RecordStream::open_next_file() {
  const InputFile& file = files_.front();
  files_ = files_.subspan(1);
  last_ = {&file, &reader_for(file.path, options_)};
  if (last_.format->read != read_json && !file.is_standard_input()) return last_;

  LineReader& reader = lines_.emplace(file.path, file.place());
  // A pipe has no extension, and `danwa parse --to json | danwa convert` must not read JSON as prose.
  if (options_.format.empty() && reader.peek().starts_with(R"({"format":)"))
    last_.format = &reader_named("json");
  Record whole = last_;
  if (last_.format->read == read_json) {
    refuse_binary(reader.peek(), file.place(), options_.encoding);
    const std::string_view bom = encoding_of_bom(reader.peek());
    // Only in UTF-8 is every byte 0x0A known to end a line.
    const bool recoded = bom.empty() ? !options_.encoding.empty() : bom != "UTF-8";
    if (recoded) {
      std::string bytes = reader.rest();
      check_input_size(bytes.size(), file.place());
      reader.replace_rest(decode(std::move(bytes), file.place(), options_.encoding));
    }
    if (!continues_json(reader.peek().substr(bom == "UTF-8" ? 3 : 0))) return next_line();
    // The BOM keeps the text from being decoded again.
    if (recoded) reader.replace_rest(std::string(utf8_bom) + reader.rest());
  }
  whole.bytes = reader.rest();
  lines_.reset();
  return whole;
}

Record RecordStream::next_line() {
  for (std::string line; lines_->next(line);) {
    ++last_.line;
    // Files that were joined with `cat` have a BOM in the middle.
    if (line.starts_with(utf8_bom)) line.erase(0, utf8_bom.size());
    if (is_blank_line(line)) continue;
    Record record = last_;
    record.bytes = std::move(line);
    record.alone = last_.alone && look_ahead_ && is_blank_line(lines_->peek());
    last_.alone = false;
    return record;
  }
  lines_.reset();
  return {.file = last_.file};
}

}  // namespace danwa
