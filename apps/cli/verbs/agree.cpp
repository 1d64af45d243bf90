#include <memory>

#include "cli/options.h"
#include "cli/verbs.h"
#include "pipeline/teachers.h"

namespace danwa::cli {
namespace {

struct AgreeArguments : Arguments {
  AgreeOptions agree;
};

}  // namespace

void add_agree(Command& root) {
  Command verb = root.verb("agree", "Keep the subtrees on which several parsers agree, as data to train on",
                           "danwa agree teacher1/ teacher2/ teacher3/ -o silver.jsonl");
  auto args = std::make_shared<AgreeArguments>();
  verb.list("DIR", args->batch.inputs, "For each teacher, a folder or file of its trees");
  verb.choice<Silver>(
      "--mode", args->agree.keep, "Agreed subtrees, whole agreed trees, or the whole trees of one teacher",
      {{"ast", Silver::subtrees}, {"adt", Silver::agreed_documents}, {"dt", Silver::documents}});
  verb.option("--min-edus", args->agree.fewest_edus, "The smallest tree to keep; for subtrees 9", 1);
  verb.option("--max-edus", args->agree.most_edus, "The largest tree to keep; for subtrees 240", 1);
  add_read_options(verb, args->batch.read);
  add_format_option(verb, *args, "json");
  verb.option("-o,--output", args->batch.output,
              "The file to write or, for a format of one document a file, the folder");
  add_threads_option(verb, *args);
  verb.action([args] {
    Threads threads(args->parser.threads);
    const WriteOptions format = write_options(*args);
    return write_agreed(args->batch, args->agree, format, threads, console_for(*args, format.format)) == 0
               ? 0
               : 1;
  });
}

}  // namespace danwa::cli
