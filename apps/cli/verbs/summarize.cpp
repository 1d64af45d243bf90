#include <fmt/core.h>

#include <memory>

#include "cli/tree_verbs.h"
#include "cli/verbs.h"
#include "danwa/summary.h"

namespace danwa::cli {
namespace {

struct SummarizeArguments : Arguments {
  SummaryOptions summary;
};

int run_summarize(SummarizeArguments& args) {
  if (args.to.empty()) {
    const std::string& output = args.batch.output;
    args.to = output.ends_with(".json") || output.ends_with(".jsonl") ? "json" : "text";
  }
  const bool json = args.to != "text";
  args.batch.settings += fmt::format(" summarize {}", args.summary.max_words);
  return write_from_trees(
      args, {.extension = json ? args.to : "txt"}, [&](const Document& document, Losses&) {
        const Summary summary = summarize(document, args.summary);
        if (summary.edus.empty() && !document.edus.empty()) {
          report(document.id +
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
