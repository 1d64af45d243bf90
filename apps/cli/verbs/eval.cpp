#include <memory>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/verbs.h"
#include "danwa/evaluate.h"
#include "pipeline/scored.h"

namespace danwa::cli {
namespace {

struct EvalArguments {
  std::string gold;
  std::string predicted;
  std::string baseline;
  std::string split;
  ReadOptions read;
  EvaluateOptions options = {.json = false};
};

int run_eval(EvalArguments& args) {
  args.options.dependencies = args.read.dependencies;
  args.options.skip_unpaired_predictions = !args.split.empty();
  const Report note = standard_console().report;
  std::vector<Document> gold = read_scored(args.gold, args.split, args.read, note);
  std::vector<Document> predicted = read_scored(args.predicted, "", args.read, note);
  std::optional<std::vector<Document>> baseline;
  if (!args.baseline.empty()) baseline = read_scored(args.baseline, "", args.read, note);
  print(inert_on_terminal(
      evaluate_rst(std::move(gold), std::move(predicted), args.options, std::move(baseline))));
  return 0;
}

}  // namespace

void add_eval(Command& root) {
  Command verb = root.verb("eval", "Score predictions against gold annotation")
                     .verb("rst", "Score segmentation and trees", "danwa eval rst gold/ predicted/ --tables");
  auto args = std::make_shared<EvalArguments>();
  verb.argument("GOLD", args->gold, "A file or folder of gold documents, or a corpus with --split");
  verb.argument("PRED", args->predicted, "A file or folder of predictions, paired with them by id");
  verb.flag("--json", args->options.json, "Write one line of JSON, with every table");
  verb.flag("--tables", args->options.tables,
            "Add scores by document, length and relation, and the confusions");
  verb.option("--split", args->split, "Score this part of the corpus GOLD", {"train", "dev", "test"});
  verb.option("--relations", args->options.relations,
              "Map both sides' relations first: rstdt18, gum15 or a table");
  verb.option("--baseline", args->baseline, "A second system's predictions, for a paired test");
  verb.flag("--agreement", args->options.agreement, "Compare two annotators: add kappas and shared units");
  add_read_options(verb, args->read);
  verb.action([args] { return run_eval(*args); });
}

}  // namespace danwa::cli
