// Reads the input as text, Markdown or HTML, and takes every break that its tokens allow. The EDUs must make
// a valid document, come back the same when given, and be drawn.

#include "tokenize/tokens.h"

#include <cstdint>
#include <stdexcept>

#include "danwa/error.h"
#include "danwa/formats.h"
#include "doc/check.h"
#include "tokenize/samples.h"

namespace {

using namespace danwa;

void segment_and_draw(Document document, const SubwordTokenizer& tokenizer) {
  document.edus = testing::finest_spans(document, tokenizer);
  check(document, "segmented");
  if (testing::finest_spans(document, tokenizer) != document.edus) throw std::logic_error("given EDUs moved");
  write_document(document, {.format = "tree", .width = 20});
  write_document(document, {.format = "html"});
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto wordpiece = load_tokenizer(testing::wordpiece_json(), "sample");
  static const auto byte_pairs = load_tokenizer(testing::byte_pairs_json(), "sample");
  static const auto unigram = load_tokenizer(testing::unigram_json(), "sample");
  const char* format = size % 3 == 0 ? "text" : size % 3 == 1 ? "markdown" : "html";
  std::vector<Document> documents;
  try {
    documents = read_documents({data, data + size}, "input", {.format = format});
  } catch (const Error&) {
    return 0;
  }
  segment_and_draw(documents.at(0), size / 3 % 3 == 0   ? *wordpiece
                                    : size / 3 % 3 == 1 ? *byte_pairs
                                                        : *unigram);
  return 0;
}
