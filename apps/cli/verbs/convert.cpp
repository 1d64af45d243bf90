#include <memory>
#include <optional>

#include "cli/options.h"
#include "cli/verbs.h"
#include "danwa/error.h"
#include "structure/binarise.h"
#include "structure/relations.h"

namespace danwa::cli {
namespace {

struct ConvertArguments : Arguments {
  bool binarise = false;
  bool flatten = false;
  std::string relations;
};

int convert(const ConvertArguments& args) {
  if (args.binarise && args.flatten) throw UsageError("--binarise and --flatten undo each other; give one");
  const auto relations =
      args.relations.empty() ? std::nullopt : std::optional(RelationMap::named(args.relations));
  Threads threads(args.parser.threads);
  return write_documents(args, threads, [&](Document& document, Losses& /*losses*/) {
    // Flattening comes first, or nodes would merge whose relations only become alike.
    if (args.flatten) document.rst = flatten(document.rst);
    if (args.binarise) document.rst = binarise(document.rst);
    if (relations) relations->apply(document.rst);
  });
}

}  // namespace

void add_convert(Command& root) {
  auto args = std::make_shared<ConvertArguments>();
  Command verb = root.verb("convert", "Write trees in another format, shape or inventory of relations",
                           "danwa convert treebank/ --to dis --binarise -o binary/");
  add_input_options(verb, *args);
  add_format_option(verb, *args, "tree");
  add_output_options(verb, *args);
  verb.choice<std::optional<DependencyScheme>>(
      "--to-dependencies", args->to_dependencies, "The scheme to write, if not that of --dependencies",
      {{"li", DependencyScheme::li}, {"chain", DependencyScheme::chain}, {"hirao", DependencyScheme::hirao}});
  verb.flag("--binarise,--binarize", args->binarise, "Give every node two children");
  verb.flag("--flatten", args->flatten, "Join right-branching nuclei with one relation into one node");
  verb.option("--relations", args->relations,
              "Rename relations: rstdt18, gum15, or a file of old and new names");
  add_threads_option(verb, *args);
  verb.action([args] { return convert(*args); });
}

}  // namespace danwa::cli
