// `time_verb VERB FILE...` prints the seconds that the library takes from each file's bytes to the verb's
// JSON. The first file only loads the models. verbs.py calls it.
#include <chrono>
#include <functional>
#include <iostream>
#include <map>

#include "base/lazy.h"
#include "danwa/chunk.h"
#include "danwa/drs.h"
#include "danwa/evaluate.h"
#include "danwa/formats.h"
#include "danwa/graph.h"
#include "danwa/reader.h"
#include "danwa/relations.h"
#include "danwa/summary.h"
#include "danwa/syntax.h"

int main(int count, char** arguments) try {
  using namespace danwa;
  const Parser parser;
  Lazy<SyntaxParser> syntax([] { return SyntaxParser(); });
  Lazy<RelationParser> relations([] { return RelationParser(); });
  Lazy<DrsParser> drs([] { return DrsParser(); });
  Lazy<PassageReader> reader([] { return PassageReader(); });
  const auto parsed = [](const auto& model, Document& document) -> Document& {
    model.parse(document);
    return document;
  };
  const std::map<std::string, std::function<void(Document&)>> verbs = {
      {"parse", [&](Document& one) { write_document(parsed(parser, one)); }},
      {"segment",
       [&](Document& one) {
         parser.segment(one);
         write_document(one);
       }},
      {"chunk", [&](Document& one) { write_chunks(one, Chunker().chunk(parsed(parser, one))); }},
      {"summarize", [&](Document& one) { write_summary(one, summarize(parsed(parser, one))); }},
      {"graph",
       [&](Document& one) { write_graph(one, build_graph(parsed(syntax.get(), parsed(parser, one)))); }},
      {"relations", [&](Document& one) { write_document(parsed(relations.get(), one)); }},
      {"drs", [&](Document& one) { write_document(parsed(drs.get(), one)); }},
      {"answer",
       [&](Document& one) {
         reader.get().answer(one, {{"What is it about?", {"Work", "Food"}}});
       }},
      {"convert", [](Document& one) { write_document(one, {.format = "rs3"}); }},
      {"eval", [](Document& one) { evaluate_rst({one}, {one}); }}};
  for (int i = 2; i < count; ++i) {
    const auto start = std::chrono::steady_clock::now();
    verbs.at(arguments[1])(read_documents_from(arguments[i]).at(0));
    if (i > 2)
      std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
