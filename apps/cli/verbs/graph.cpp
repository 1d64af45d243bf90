#include "danwa/graph.h"

#include <algorithm>
#include <memory>

#include "cli/options.h"
#include "cli/verbs.h"
#include "formats/graph/graph_formats.h"
#include "formats/registry.h"
#include "pipeline/graph_layers.h"

namespace danwa::cli {
namespace {

struct GraphArguments : Arguments {
  std::string without;
  std::string syntax_model;
  bool afresh = false;
};

std::string graph_format_asked_for(const Arguments& args) {
  if (!args.to.empty()) return args.to;
  const std::vector<std::string> names = graph_format_names();
  const std::string extension = extension_of(args.batch.output);
  return std::ranges::count(names, extension) > 0 ? extension : names.front();
}

int run_graph(GraphArguments& args) {
  const GraphOptions options{edge_families_in(args.without), args.batch.read.dependencies};
  const WriteOptions written{.format = graph_format_asked_for(args), .dependencies = options.dependencies};
  args.parser.budget = std::make_shared<Threads>(args.parser.threads);
  const ParserOptions models = model_options(args);
  const GraphStages stages = lazy_graph_stages(models, args.syntax_model);
  const OutputKind kind{written.format, graph_format_named(written.format).concatenates};
  return write_outputs(args, kind, *models.budget, [&](Document& document, Losses& losses) {
    if (args.afresh) drop_annotation(document);
    add_graph_layers(document, options, stages);
    return write_graph(document, build_graph(document, options), written, &losses);
  });
}

}  // namespace

void add_graph(Command& root) {
  Command verb = root.verb("graph", "Join each text's syntax, coreference and RST tree in one graph",
                           "danwa graph talk.conllu --without hub,next -o talk.graphml");
  auto args = std::make_shared<GraphArguments>();
  add_input_options(verb, *args);
  verb.option("--to", args->to, "The format. Without it, the extension of -o, else json",
              graph_format_names());
  add_output_options(verb, *args);
  verb.option("--without", args->without,
              "Edges to leave out, with commas: dependency, next, hub, coreference, mini_hub, rst");
  verb.flag("--afresh", args->afresh, "Analyse the text alone, whatever annotation it comes with");
  verb.option("--syntax-model", args->syntax_model, "The model for words and entities; without it, syntax");
  add_model_options(verb, *args);
  verb.action([args] { return run_graph(*args); });
}

}  // namespace danwa::cli
