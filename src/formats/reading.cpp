#include "formats/reading.h"

#include <fmt/core.h>
#include <unicode/unistr.h>

#include <array>

#include "base/decoding.h"
#include "base/files.h"
#include "danwa/error.h"

namespace danwa {
namespace {

struct BinaryKind {
  std::string_view signature;
  std::string_view kind;
  std::string_view way_out;
};

constexpr std::array<BinaryKind, 10> binary_kinds = {{
    {"%PDF-", "a PDF file", "extract its text first, as with 'pdftotext FILE.pdf'"},
    {"PK\x03\x04", "a Word, OpenDocument, EPUB or zip file",
     "save it as plain text, convert it with 'pandoc FILE -o FILE.md', or unpack it"},
    {"\xD0\xCF\x11\xE0", "an old Word or Office file", "open it and save it as plain text"},
    {"{\\rtf", "an RTF file", "save it as plain text, or convert it with 'pandoc FILE.rtf -o FILE.md'"},
    {"\x1F\x8B", "a gzip file", "unpack it, or pipe it in, as in 'zcat FILE | danwa parse --from jsonl'"},
    {"\x28\xB5\x2F\xFD", "a zstd file", "unpack it, or pipe it in with zstdcat"},
    {"\xFD\x37zXZ", "an xz file", "unpack it, or pipe it in with xzcat"},
    {"PAR1\x15", "a Parquet file", "export it as JSON Lines"},
    {"\x89PNG", "an image", "extract its text first with an OCR program"},
    {"\xFF\xD8\xFF", "an image", "extract its text first with an OCR program"},
}};

// As far as Git and grep look for a zero byte.
constexpr std::size_t binary_probe_bytes = 8000;

}  // namespace

void check_input_size(std::size_t bytes, const std::string& name) {
  if (bytes <= max_input_bytes) return;
  throw LimitError(fmt::format("{}: larger than the limit of {} MiB; split it into smaller documents", name,
                               max_input_bytes >> 20));
}

void refuse_binary(std::string_view start, const std::string& name, const std::string& encoding) {
  for (const auto& [signature, kind, way_out] : binary_kinds) {
    if (start.starts_with(signature))
      throw InputError(fmt::format("{}: {}, not text; {}", name, kind, way_out));
  }
  const bool encoding_is_known = !encoding.empty() || !encoding_of_bom(start).empty();
  if (!encoding_is_known && start.substr(0, binary_probe_bytes).find('\0') != std::string_view::npos) {
    throw InputError(name +
                     ": a binary file, not text; save its text as UTF-8 or, if it is UTF-16 without a BOM, "
                     "give --encoding utf-16le or utf-16be");
  }
}

std::vector<Document> read_as(const Format& format, std::string bytes, const std::string& name,
                              const std::string& id, const ReadOptions& options) {
  check_input_size(bytes.size(), name);
  refuse_binary(bytes, name, options.encoding);
  const std::string text = decode(std::move(bytes), name, options.encoding);
  std::vector<Document> documents = format.read(text, name, options);
  for (std::size_t index = 0; index < documents.size(); ++index) {
    if (!documents[index].id.empty()) continue;
    documents[index].id = documents.size() == 1 ? id : fmt::format("{}-{}", id, index + 1);
  }
  return documents;
}

std::string id_from_name(std::string_view name) {
  std::string id;
  icu::UnicodeString::fromUTF8({name.data(), static_cast<std::int32_t>(name.size())}).toUTF8String(id);
  return id;
}

}  // namespace danwa
