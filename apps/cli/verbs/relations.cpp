#include "danwa/relations.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/files.h"
#include "bundle/safetensors.h"
#include "cli/options.h"
#include "cli/verbs.h"
#include "danwa/error.h"
#include "formats/registry.h"
#include "formats/treebank/rels_pairs.h"
#include "pipeline/relation_step.h"
#include "tasks/relations/knowledge.h"

namespace danwa::cli {
namespace {

struct RelationArguments : Arguments {
  std::string rst_model;
  bool pairs = false;
};

struct KnowledgeArguments {
  std::vector<std::string> sources;
  std::string output;
  std::string language = "en";
};

/// Whether the pairs come in DISRPT tables and are to be written as they came.
bool relabels_tables(const RelationArguments& args) {
  const ReadOptions& read = args.batch.read;
  const Format* asked = args.to.empty() ? writer_by_extension(args.batch.output) : &writer_named(args.to);
  if (asked != nullptr && asked->name != "rels") return false;
  return std::ranges::all_of(list_inputs(args.batch.inputs, read, {}, args.batch.output),
                             [&](const InputFile& file) {
                               return (file.is_standard_input() && read.format.empty()) ||
                                      reader_for(file.path, read).name == "rels";
                             });
}

int run_relations(RelationArguments& args) {
  const RelationParser parser(model_options(args), args.rst_model);
  if (args.pairs && relabels_tables(args)) {
    // Read as text, so that every other cell stays as it is.
    args.batch.read.format = "text";
    args.batch.read.paragraphs = ParagraphMode::none;
    return write_outputs(args, {.extension = "rels"}, parser.threads(), [&](Document& table, Losses&) {
      return treebank::relabelled({table.text, table.id}, [&](Document& pairs) { parser.classify(pairs); });
    });
  }
  if (args.pairs && args.batch.read.format.empty() &&
      list_inputs(args.batch.inputs, {}).at(0).is_standard_input())
    args.batch.read.format = "rels";
  const std::string format = write_options(args).format;
  return write_documents(args, parser.threads(), [&](Document& document, Losses&) {
    danwa::add_relations(parser, document, args.pairs, format);
  });
}

}  // namespace

void add_relations(Command& root) {
  Command verb = root.verb("relations",
                           "Find connectives and implicit relations with their senses, or label given pairs",
                           "danwa relations essay.txt -o essay.rs4");
  auto args = std::make_shared<RelationArguments>();
  add_input_options(verb, *args);
  add_format_option(verb, *args, "json");
  add_output_options(verb, *args);
  verb.flag("--pairs", args->pairs, "Label the relations that the input has; a rels file keeps its rows");
  add_stage_options(verb, *args);
  verb.option("--rst-model", args->rst_model, "The model for EDUs and the tree; without it, default");
  verb.action([args] { return run_relations(*args); });
}

void add_knowledge(Command& root) {
  Command verb = root.verb("knowledge", "Index ConceptNet or WordNet for training MAGE-GRU",
                           "zcat conceptnet-assertions.csv.gz | danwa knowledge - -o conceptnet.index");
  auto args = std::make_shared<KnowledgeArguments>();
  verb.list("SOURCE", args->sources, "ConceptNet's assertions, tables of triples, WordNet's folder, or -");
  verb.option("-o,--output", args->output, "The index to write");
  verb.option("--language", args->language, "Which of ConceptNet's languages to keep");
  verb.action([args] {
    if (args->sources.empty() || args->output.empty())
      throw UsageError("name the sources, and the index with -o");
    for (const std::string& source : args->sources) {
      if (std::error_code missing; std::filesystem::equivalent(source, args->output, missing))
        throw UsageError(source + " is a source; choose another name for the index");
    }
    OutputFile file(args->output);
    const Safetensors index{relations::Knowledge::index(args->sources, args->language)};
    file.write(write_safetensors(index));
    file.commit();
    const relations::Knowledge knowledge(index.arrays, args->output);
    standard_console().report(fmt::format("terms: {}, edges: {}, relations: {}", knowledge.terms(),
                                          knowledge.edges(), knowledge.relations().size()));
    return 0;
  });
}

}  // namespace danwa::cli
