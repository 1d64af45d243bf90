#include "base/decoding.h"
#include "base/files.h"
#include "bindings.h"
#include "choices.h"
#include "doc/dependencies.h"
#include "formats/reading.h"
#include "formats/registry.h"
#include "formats/text/json.h"
#include "gil.h"
#include "pipeline/records.h"
#include "structure/binarise.h"
#include "structure/relations.h"
#include "tasks/needs.h"

namespace danwa::python {
namespace {

namespace fs = std::filesystem;
using Documents = std::vector<Document>;

/// The documents of files and folders, a file or a line of JSON at a time.
class FileReader {
 public:
  FileReader(const std::vector<fs::path>& inputs, ReadOptions options, const nb::callable& note)
      : options_(std::move(options)),
        files_(list_inputs({inputs.begin(), inputs.end()}, options_,
                           [&](std::string_view text) { note(message_of(text)); })),
        records_(files_, options_) {}
  FileReader(const FileReader&) = delete;
  FileReader& operator=(const FileReader&) = delete;

  std::optional<Documents> next() {
    return without_gil([&]() -> std::optional<Documents> {
      std::optional<Record> record = records_.next();
      if (!record) return {};
      return documents_of(*record, options_);
    });
  }

 private:
  ReadOptions options_;
  std::vector<InputFile> files_;
  RecordStream records_;
};

Documents read_bytes(const nb::bytes& data, const std::string& name, const std::string& id,
                     const ReadOptions& options) {
  check_input_size(data.size(), name);
  return without_gil_if_long(data.size(), [&, bytes = std::string_view(data.c_str(), data.size())] {
    return read_as(reader_named(options.format), std::string(bytes), name, id, options);
  });
}

/// Line `line` of a JSON Lines file, read as the program reads it.
Documents read_line(const nb::bytes& data, const fs::path& path, std::size_t line,
                    const ReadOptions& options) {
  const InputFile file{path, path, id_from_name(path.stem().string())};
  Record record{&file, &reader_named("jsonl"), line, std::string(data.c_str(), data.size())};
  if (record.bytes->starts_with(utf8_bom)) record.bytes->erase(0, utf8_bom.size());
  return documents_of(record, options);
}

/// Undoes write_json() exactly: no id is filled in, and no size is refused.
Document restore(const std::string& json) { return std::move(read_json(json, "pickle", {}).at(0)); }

std::pair<std::string, Losses> render(const Document& document, const std::string& format,
                                      const std::string& dependencies, int width) {
  return without_gil_if_long(document.text.size(), [&] {
    Losses losses;
    std::string text = write_document(document, {format, scheme_named(dependencies), width}, &losses);
    return std::pair(std::move(text), std::move(losses));
  });
}

std::optional<std::string> format_of(const fs::path& file) {
  const Format* format = writer_by_extension(file);
  return format != nullptr ? std::optional<std::string>(format->name) : std::nullopt;
}

auto dependency_rows(const Document& document, const std::string& scheme) {
  require_tree(document);
  std::vector<std::tuple<int, std::string, bool>> rows;
  for (Dependency& dependency : dependencies_of(document.rst, scheme_named(scheme))) {
    rows.emplace_back(dependency.head, std::move(dependency.relation), dependency.multinuclear);
  }
  return rows;
}

Document reshaped(Document document, RstTree (*reshape)(const RstTree&)) {
  document.rst = reshape(document.rst);
  return document;
}

Document with_relations(Document document, const fs::path& table) {
  RelationMap::named(table).apply(document.rst);
  return document;
}

}  // namespace

void bind_documents(nb::module_& module) {
  nb::class_<ReadOptions>(module, "ReadOptions")
      .def("__init__", [](ReadOptions* self, const std::string& format, const std::string& encoding,
                          const std::string& paragraphs, const std::string& text_field,
                          const std::string& id_field, const std::string& dependencies) {
        new (self) ReadOptions{format,     encoding, paragraph_mode_named(paragraphs),
                               text_field, id_field, scheme_named(dependencies)};
      });
  nb::class_<Document>(module, "Document")
      .def_ro("id", &Document::id)
      .def_ro("text", &Document::text)
      .def_prop_ro("size", [](const Document& document) { return document.text.size(); })
      .def_prop_ro("lacks_tree", [](const Document& document) { return lacks_tree(document); })
      .def("equals", [](const Document& left, const Document& right) { return left == right; })
      .def("render", render)
      .def("dependencies", dependency_rows)
      .def("binarised", [](const Document& document) { return reshaped(document, binarise); })
      .def("flattened", [](const Document& document) { return reshaped(document, flatten); })
      .def("with_relations", with_relations);
  nb::class_<FileReader>(module, "FileReader")
      .def(nb::init<const std::vector<fs::path>&, ReadOptions, const nb::callable&>())
      .def("next", &FileReader::next);
  module.def("read_bytes", read_bytes);
  module.def("read_line", read_line);
  module.def("restore", restore);
  module.def("format_of", format_of);
  module.def("write_file", [](const fs::path& path, const std::string& text) {
    run_without_gil([&] { write_file(path, text); });
  });
}

}  // namespace danwa::python
