#include <algorithm>
#include <numeric>

#include "base/cancellation.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "bindings.h"
#include "choices.h"
#include "danwa/chunk.h"
#include "danwa/evaluate.h"
#include "danwa/parser.h"
#include "danwa/summary.h"
#include "gil.h"
#include "pipeline/graph_layers.h"

namespace danwa::python {
namespace {

// Less text than this is parsed before anybody misses Ctrl-C, and is not worth a thread.
constexpr std::size_t uninterrupted_bytes = 4096;

auto relayed(const nb::callable& progress) {
  return [&progress](std::uint64_t done, std::uint64_t total) {
    if (CancellationScope::current().stop_requested()) throw Cancelled();
    const nb::gil_scoped_acquire gil;
    progress(done, total);
  };
}

void load_syntax_parser(SyntaxParser* self, const std::filesystem::path& model, int threads,
                        const std::string& language, const nb::callable& progress) {
  const ParserOptions options{.threads = threads, .progress = relayed(progress), .language = language};
  std::optional<SyntaxParser> parser;
  run_interruptibly([&] { parser = load_syntax(options, model); });
  new (self) SyntaxParser(std::move(parser).value());
}

void load_parser(Parser* self, const std::filesystem::path& model, int threads, const std::string& decoder,
                 const std::string& language, const std::string& treebank, int top_k,
                 const nb::callable& progress) {
  using enum Decoder;
  const ParserOptions options{
      .model = model,
      .threads = threads,
      .decoder = choose<Decoder>("decoder", decoder, {{"mbr", mbr}, {"greedy", greedy}}),
      .progress = relayed(progress),
      .language = language,
      .treebank = treebank,
      .top_k = top_k};
  std::optional<Parser> parser;
  run_interruptibly([&] { parser.emplace(options); });
  new (self) Parser(std::move(parser).value());
}

/// For each document its annotated copy, or the InputError that it caused.
nb::list annotate_each(Threads& threads, std::vector<Document> documents,
                       const std::function<void(Document&)>& change) {
  // The longest go first, so that the threads finish together.
  std::vector<std::size_t> order(documents.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](std::size_t index) { return documents[index].text.size(); });
  std::size_t bytes = 0;
  for (const Document& document : documents) bytes += document.text.size();

  std::vector<std::exception_ptr> failures(documents.size());
  const auto run = bytes < uninterrupted_bytes ? run_without_gil : run_interruptibly;
  run([&] {
    threads.for_each(order.size(), [&](std::size_t turn) {
      try {
        change(documents[order[turn]]);
      } catch (const InputError&) {
        failures[order[turn]] = std::current_exception();
      }
    });
  });
  nb::list results;
  for (std::size_t index = 0; index < documents.size(); ++index) {
    results.append(failures[index] ? exception_of(failures[index]) : nb::cast(std::move(documents[index])));
  }
  return results;
}

nb::list annotate(const Parser& parser, std::vector<Document> documents, bool with_trees) {
  return annotate_each(parser.threads(), std::move(documents), [&](Document& document) {
    with_trees ? parser.parse(document) : parser.segment(document);
  });
}

nb::list annotate_syntax(const SyntaxParser& parser, std::vector<Document> documents) {
  return annotate_each(parser.threads(), std::move(documents),
                       [&](Document& document) { parser.parse(document); });
}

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

}  // namespace

void bind_tasks(nb::module_& module) {
  nb::class_<Parser>(module, "Parser")
      .def("__init__", load_parser)
      .def_prop_ro("threads", [](const Parser& parser) { return parser.threads().count(); })
      .def("annotate", annotate);
  nb::class_<SyntaxParser>(module, "SyntaxParser")
      .def("__init__", load_syntax_parser)
      .def_prop_ro("threads", [](const SyntaxParser& parser) { return parser.threads().count(); })
      .def("annotate", annotate_syntax);
  module.def("evaluate_syntax", syntax_evaluation);
  module.def("evaluate_coreference", coreference_evaluation);
  nb::class_<Chunker>(module, "Chunker").def("__init__", load_chunker).def("chunk", chunk_rows);
  module.def("summarize", summary_row);
  module.def("salience", [](const Document& document) { return salience(document); });
  module.def("evaluate", evaluation, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
}

}  // namespace danwa::python
