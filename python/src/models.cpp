#include <algorithm>
#include <numeric>

#include "base/cancellation.h"
#include "base/threads.h"
#include "bindings.h"
#include "choices.h"
#include "danwa/drs.h"
#include "danwa/parser.h"
#include "danwa/reader.h"
#include "danwa/relations.h"
#include "gil.h"
#include "pipeline/graph_layers.h"
#include "pipeline/relation_step.h"

namespace danwa::python {
namespace {

// Less text than this is parsed before anybody misses Ctrl-C, and is not worth a thread.
constexpr std::size_t uninterrupted_bytes = 4096;

/// A model may be loaded after the call that named it, so this holds on to `progress`.
auto relayed(const nb::callable& progress) {
  const std::shared_ptr<nb::callable> held(new nb::callable(progress), [](nb::callable* callable) {
    const nb::gil_scoped_acquire gil;
    delete callable;
  });
  return [held](std::uint64_t done, std::uint64_t total) {
    if (CancellationScope::current().stop_requested()) throw Cancelled();
    const nb::gil_scoped_acquire gil;
    (*held)(done, total);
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

/// Of a stage that takes the names of other models after its options.
template <class Model, class... Paths>
void load_stage(Model* self, const std::filesystem::path& model, const Paths&... others, int threads,
                const std::string& language, const nb::callable& progress) {
  const ParserOptions options{
      .model = model, .threads = threads, .progress = relayed(progress), .language = language};
  std::optional<Model> loaded;
  run_interruptibly([&] { loaded.emplace(options, others...); });
  new (self) Model(std::move(loaded).value());
}

nb::list annotate_relations(const RelationParser& parser, std::vector<Document> documents, bool pairs) {
  return annotate_each(parser.threads(), std::move(documents),
                       [&](Document& document) { add_relations(parser, document, pairs, {}); });
}

nb::list annotate_drs(const DrsParser& parser, std::vector<Document> documents, bool lines) {
  return annotate_each(parser.threads(), std::move(documents),
                       [&](Document& document) { parser.parse(document, lines); });
}

Answers answer_questions(const PassageReader& reader, Document passage,
                         const std::vector<std::pair<std::string, std::vector<std::string>>>& rows) {
  std::vector<Question> questions;
  questions.reserve(rows.size());
  for (const auto& [text, options] : rows) questions.push_back({text, options});
  Answers answers;
  run_interruptibly([&] { answers = reader.answer(passage, questions); });
  return answers;
}

}  // namespace

void bind_models(nb::module_& module) {
  using Path = std::filesystem::path;
  nb::class_<Parser>(module, "Parser")
      .def("__init__", load_parser)
      .def_prop_ro("threads", [](const Parser& parser) { return parser.threads().count(); })
      .def("annotate", annotate);
  nb::class_<SyntaxParser>(module, "SyntaxParser")
      .def("__init__", load_syntax_parser)
      .def_prop_ro("threads", [](const SyntaxParser& parser) { return parser.threads().count(); })
      .def("annotate", annotate_syntax);
  nb::class_<RelationParser>(module, "RelationParser")
      .def("__init__", load_stage<RelationParser, Path>)
      .def_prop_ro("threads", [](const RelationParser& parser) { return parser.threads().count(); })
      .def("annotate", annotate_relations);
  nb::class_<DrsParser>(module, "DrsParser")
      .def("__init__", load_stage<DrsParser, Path>)
      .def_prop_ro("threads", [](const DrsParser& parser) { return parser.threads().count(); })
      .def("annotate", annotate_drs);
  nb::class_<PassageReader>(module, "PassageReader")
      .def("__init__", load_stage<PassageReader, Path, Path>)
      .def("answer", answer_questions);
}

}  // namespace danwa::python
