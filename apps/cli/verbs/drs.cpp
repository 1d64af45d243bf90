#include <memory>

#include "cli/options.h"
#include "cli/verbs.h"
#include "pipeline/drs_step.h"

namespace danwa::cli {
namespace {

struct DrsParseArguments : Arguments {
  std::string rst_model;
  bool lines = false;
};

}  // namespace

void add_drs(Command& root) {
  Command verb = root.verb("drs", "Parse sentences into Discourse Representation Structures",
                           "danwa drs sentences.txt --lines -o sentences.clf");
  auto args = std::make_shared<DrsParseArguments>();
  add_input_options(verb, *args);
  add_format_option(verb, *args, "box");
  add_output_options(verb, *args);
  verb.flag("--lines", args->lines, "Take each line for a sentence");
  add_stage_options(verb, *args);
  verb.option("--rst-model", args->rst_model, "The model that finds the sentences; without it, default");
  verb.action([args] {
    const DrsParser parser(model_options(*args), args->rst_model);
    const std::string format = write_options(*args).format;
    return write_documents(*args, parser.threads(), [&](Document& document, Losses&) {
      danwa::add_drs(parser, document, args->lines, format);
    });
  });
}

}  // namespace danwa::cli
