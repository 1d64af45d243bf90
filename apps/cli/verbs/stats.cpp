#include <memory>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/verbs.h"
#include "metrics/treebank_stats.h"
#include "pipeline/scored.h"

namespace danwa::cli {
namespace {

struct StatsArguments : Arguments {
  StatsOptions stats;
};

int run_stats(const StatsArguments& args) {
  TreebankStats stats(args.stats);
  Threads threads(args.parser.threads);
  const Console console = standard_console();
  std::string header = stats.header();
  const auto write = [&](const std::string& lines) {
    console.print(inert_on_terminal(std::exchange(header, {}) + lines));
  };
  const auto count = [&](Document& document) -> Threads::Delivery {
    return [&, tally = stats.tally(document)] { write(stats.add(tally)); };
  };
  const auto inputs = annotated_inputs(args.batch.inputs, args.batch.read, console.report);
  const std::size_t failed = for_each_document(inputs, args.batch.read, threads, console, count);
  write(stats.finish());
  return failed == 0 ? 0 : 1;
}

}  // namespace

void add_stats(Command& root) {
  Command verb = root.verb("stats", "Count what a treebank holds, or list a relation's uses, as TSV",
                           "danwa stats treebank/ --by relation,signal > counts.tsv");
  auto args = std::make_shared<StatsArguments>();
  add_input_options(verb, *args);
  verb.option("--by", args->stats.by, "Count by corpus, or by any of document,relation,signal");
  verb.option("--relation", args->stats.relation, "List, or with --by count, this relation or class");
  verb.option("--signal", args->stats.signal, "The same for a signal's type, subtype or words");
  add_threads_option(verb, *args);
  verb.action([args] { return run_stats(*args); });
}

}  // namespace danwa::cli
