// Feeds one reader, named by --reader=NAME. It may refuse an input with an Error. What it accepts must be a
// valid document, which every treebank format can write and read again.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/decoding.h"
#include "danwa/formats.h"
#include "doc/check.h"
#include "formats/format.h"
#include "formats/registry.h"
#include "fuzz/accepted.h"
#include "structure/drs_check.h"
#include "structure/relations.h"
#include "tokenize/subwords.h"

namespace {

using namespace danwa;

std::string& chosen_reader() {
  static std::string name;
  return name;
}

void write_and_read(const Document& document, const Format& format, DependencyScheme scheme) {
  const std::string name(format.name);
  std::string written;
  if (!accepted([&] { written = write_document(document, {.format = name, .dependencies = scheme}); }))
    return;
  const std::vector<Document> back =
      read_documents(written, "written", {.format = name, .dependencies = scheme});
  check(back.at(0), name);
  if (name != "rels" && back.at(0).edus.size() != document.edus.size())
    throw std::logic_error(name + " lost EDUs");
}

void check_and_write_drs(const Document& document) {
  for (const Drs& one : document.drs) {
    for (const auto signature : {drs::Signature::pmb2, drs::Signature::pmb3, drs::Signature::pmb5})
      accepted([&] { drs::fault_of(one, signature); });
  }
  for (const Format& format : drs_formats()) {
    const std::string name(format.name);
    std::string written;
    if (format.write == nullptr || !accepted([&] { written = write_document(document, {.format = name}); }))
      continue;
    check_utf8(written, name);
    if (format.read == nullptr) continue;
    const Document back = format.read(written, "written", {}).at(0);
    check(back, name);
    if (name != "sbn" && back.drs.size() != document.drs.size()) throw std::logic_error(name + " lost DRSs");
  }
}

void fuzz_format(const std::string& bytes) {
  const auto scheme = static_cast<DependencyScheme>(bytes.size() % 3);
  std::vector<Document> documents;
  if (!accepted([&] {
        documents = read_documents(bytes, "input", {.format = chosen_reader(), .dependencies = scheme});
      }))
    return;
  const std::span<const Format> formats = treebank_formats();
  for (const Document& document : documents) {
    check_utf8(document.text, "text");
    check(document, "input");
    if (!document.drs.empty()) check_and_write_drs(document);
    write_and_read(document, formats[bytes.size() % formats.size()], scheme);
  }
}

void fuzz_tokenizer(const std::string& bytes) {
  std::unique_ptr<SubwordTokenizer> tokenizer;
  if (!accepted([&] { tokenizer = load_tokenizer(bytes, "input"); })) return;
  const std::string_view text = "It rained, so we can't. Café 雨 😀 [SEP]";
  std::vector<Subword> pieces;
  tokenizer->encode(text, pieces);
  for (const Subword& piece : pieces) {
    if (piece.id < 0 || piece.id >= tokenizer->size() || piece.span.end > text.size())
      throw std::logic_error("a piece is out of range");
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  constexpr std::string_view option = "--reader=";
  for (const std::string_view argument : std::span(*argv, *argc)) {
    if (argument.starts_with(option)) chosen_reader() = argument.substr(option.size());
  }
  if (chosen_reader() != "tokenizer" && chosen_reader() != "relations") reader_named(chosen_reader());
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  if (chosen_reader() == "tokenizer") {
    fuzz_tokenizer(bytes);
  } else if (chosen_reader() == "relations") {
    accepted([&] { RelationMap(decode(bytes, "input"), "input")("cause-e"); });
  } else {
    fuzz_format(bytes);
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
