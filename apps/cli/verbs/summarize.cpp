#include <memory>

#include "cli/tree_verbs.h"
#include "cli/verbs.h"
#include "danwa/summary.h"
#include "formats/registry.h"

namespace danwa::cli {
namespace {

struct SummarizeArguments : Arguments {
  SummaryOptions summary;
};

int run_summarize(SummarizeArguments& args) {
  if (args.to.empty()) {
    const std::string extension = extension_of(args.batch.output);
    args.to = extension == "json" || extension == "jsonl" ? "json" : "text";
  }
  const bool json = args.to != "text";
  return write_from_trees(
      args, {.extension = json ? args.to : "txt"}, [&](const Document& document, Losses&) {
        const Summary summary = summarize(document, args.summary);
        if (summary.edus.empty() && !document.edus.empty()) {
          standard_console().report(
              document.id +
              ": the summary is empty, as the top nucleus alone is too long; raise --max-words");
        }
        return json ? write_summary(document, summary) : summary.text + "\n";
      });
}

}  // namespace

void add_summarize(Command& root) {
  Command verb = root.verb("summarize", "Shorten texts to their most central clauses",
                           "danwa summarize report.txt --max-words 60");
  auto args = std::make_shared<SummarizeArguments>();
  add_input_options(verb, *args);
  verb.option("--max-words", args->summary.max_words, "The most words in a summary", 1);
  verb.option("--to", args->to, "A line of text a document, or of JSON with offsets and salience",
              {"text", "json", "jsonl"});
  add_output_options(verb, *args);
  add_model_options(verb, *args);
  verb.action([args] { return run_summarize(*args); });
}

}  // namespace danwa::cli
