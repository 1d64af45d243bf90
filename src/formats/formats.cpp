#include "danwa/formats.h"

#include "base/files.h"
#include "formats/reading.h"
#include "formats/registry.h"

namespace danwa {

std::vector<Document> read_documents(std::string bytes, const std::string& name, const ReadOptions& options) {
  const std::filesystem::path file(name);
  return read_as(reader_for(file, options), std::move(bytes), name, id_from_name(file.stem().string()),
                 options);
}

std::vector<Document> read_documents_from(const std::filesystem::path& file, const ReadOptions& options) {
  return read_documents(read_file(file), file.string(), options);
}

std::string write_document(const Document& document, const WriteOptions& options,
                           std::vector<std::string>* losses) {
  Losses unheard;
  const Format& format = writer_named(options.format);
  return format.write(document, options, losses != nullptr ? *losses : unheard).insert(0, format.header);
}

}  // namespace danwa
