#include "base/unicode.h"
#include "bindings.h"
#include "choices.h"
#include "danwa/chunk.h"
#include "danwa/evaluate.h"
#include "danwa/summary.h"
#include "gil.h"

namespace danwa::python {
namespace {

void load_chunker(Chunker* self, int max_words, int max_chars, int max_tokens,
                  const std::filesystem::path& tokenizer, int overlap) {
  const ChunkOptions options{max_words, max_chars, max_tokens, tokenizer, overlap};
  new (self) Chunker(without_gil([&] { return Chunker(options); }));
}

auto chunk_rows(const Chunker& chunker, const Document& document) {
  return without_gil([&] {
    const CodePointIndex points(document.text);
    std::vector<std::tuple<std::size_t, std::size_t, std::vector<std::string>, std::string>> rows;
    for (Chunk& chunk : chunker.chunk(document)) {
      rows.emplace_back(points.point_at(chunk.span.start), points.point_at(chunk.span.end),
                        std::move(chunk.headings), std::move(chunk.prose));
    }
    return rows;
  });
}

auto summary_row(const Document& document, int max_words) {
  Summary summary = without_gil([&] { return summarize(document, {max_words}); });
  return std::pair(std::move(summary.text), std::move(summary.edus));
}

std::string evaluation(std::vector<Document> gold, std::vector<Document> predicted,
                       std::optional<std::vector<Document>> baseline, const std::filesystem::path& relations,
                       const std::string& dependencies, bool agreement) {
  const EvaluateOptions options{
      .relations = relations, .dependencies = scheme_named(dependencies), .agreement = agreement};
  return without_gil(
      [&] { return evaluate_rst(std::move(gold), std::move(predicted), options, std::move(baseline)); });
}

std::string syntax_evaluation(const std::vector<Document>& gold, const std::vector<Document>& predicted) {
  return without_gil([&] { return evaluate_syntax(gold, predicted); });
}

std::string coreference_evaluation(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                                   const std::string& match, bool singletons) {
  const WordScoreOptions options{
      .head_match = choose<bool>("match", match, {{"head", true}, {"exact", false}}),
      .singletons = singletons};
  return without_gil([&] { return evaluate_coreference(gold, predicted, options); });
}

std::string relation_evaluation(const std::vector<Document>& gold, const std::vector<Document>& predicted,
                                const std::string& type, const std::vector<Document>& baseline) {
  return without_gil([&] { return evaluate_relations(gold, predicted, {.type = type}, baseline); });
}

}  // namespace

void bind_tasks(nb::module_& module) {
  module.def("evaluate_syntax", syntax_evaluation);
  module.def("evaluate_coreference", coreference_evaluation);
  module.def("evaluate_relations", relation_evaluation);
  nb::class_<Chunker>(module, "Chunker").def("__init__", load_chunker).def("chunk", chunk_rows);
  module.def("summarize", summary_row);
  module.def("salience", [](const Document& document) { return salience(document); });
  module.def("evaluate", evaluation, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
}

}  // namespace danwa::python
