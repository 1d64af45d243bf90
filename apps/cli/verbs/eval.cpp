#include <memory>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/verbs.h"
#include "danwa/evaluate.h"
#include "pipeline/scored.h"

namespace danwa::cli {
namespace {

struct ScoredArguments {
  std::string gold;
  std::string predicted;
  std::string split;
  ReadOptions read;

  std::vector<Document> read_gold(Annotation wanted) const {
    return read_scored(gold, split, read, standard_console().report, wanted);
  }
  std::vector<Document> read_system(const std::string& path) const {
    return read_scored(path, "", read, standard_console().report);
  }
};

void add_scored_arguments(Command& verb, ScoredArguments& args) {
  verb.argument("GOLD", args.gold, "A file or folder of gold documents, or a corpus with --split");
  verb.argument("PRED", args.predicted, "A file or folder of predictions, paired with them by id");
  verb.option("--split", args.split, "Score this part of the corpus GOLD", {"train", "dev", "test"});
}

struct RstEvalArguments : ScoredArguments {
  std::string baseline;
  EvaluateOptions options = {.json = false};
};

int run_eval_rst(RstEvalArguments& args) {
  args.options.dependencies = args.read.dependencies;
  args.options.skip_unpaired_predictions = !args.split.empty();
  std::vector<Document> gold = args.read_gold(Annotation::rst);
  std::vector<Document> predicted = args.read_system(args.predicted);
  std::optional<std::vector<Document>> baseline;
  if (!args.baseline.empty()) baseline = args.read_system(args.baseline);
  print(inert_on_terminal(
      evaluate_rst(std::move(gold), std::move(predicted), args.options, std::move(baseline))));
  return 0;
}

void add_eval_rst(Command& eval) {
  Command verb = eval.verb("rst", "Score segmentation and trees", "danwa eval rst gold/ predicted/ --tables");
  auto args = std::make_shared<RstEvalArguments>();
  add_scored_arguments(verb, *args);
  verb.flag("--json", args->options.json, "Write one line of JSON, with every table");
  verb.flag("--tables", args->options.tables,
            "Add scores by document, length and relation, and the confusions");
  verb.option("--relations", args->options.relations,
              "Map both sides' relations first: rstdt18, gum15 or a table");
  verb.option("--baseline", args->baseline, "A second system's predictions, for a paired test");
  verb.flag("--agreement", args->options.agreement, "Compare two annotators: add kappas and shared units");
  add_read_options(verb, args->read);
  verb.action([args] { return run_eval_rst(*args); });
}

struct WordEvalArguments : ScoredArguments {
  WordScoreOptions options = {.json = false};
};

/// Returns the options, for those of the task's own.
WordScoreOptions& add_word_task(Command& verb, decltype(&evaluate_syntax) evaluate) {
  auto args = std::make_shared<WordEvalArguments>();
  add_scored_arguments(verb, *args);
  verb.flag("--json", args->options.json, "Write one line of JSON");
  add_read_options(verb, args->read);
  verb.action([args, evaluate] {
    args->options.skip_unpaired_predictions = !args->split.empty();
    const std::vector<Document> gold = args->read_gold(Annotation::syntax);
    print(evaluate(gold, args->read_system(args->predicted), args->options));
    return 0;
  });
  return args->options;
}

void add_eval_syntax(Command& eval) {
  Command verb = eval.verb("syntax", "Score words, tags, lemmas and dependencies",
                           "danwa eval syntax gold.conllu predicted.conllu");
  add_word_task(verb, evaluate_syntax);
}

void add_eval_coref(Command& eval) {
  Command verb = eval.verb("coref", "Score coreference", "danwa eval coref gum/ predicted/ --split dev");
  WordScoreOptions& options = add_word_task(verb, evaluate_coreference);
  verb.choice<bool>("--match", options.head_match, "What two mentions must share",
                    {{"head", true}, {"exact", false}});
  verb.flag("--singletons", options.singletons, "Count entities of one mention too");
}

struct RelationEvalArguments : ScoredArguments {
  std::string baseline;
  RelationScoreOptions options = {.json = false};
};

void add_eval_relations(Command& eval) {
  Command verb = eval.verb("relations", "Score senses, connectives, arguments and signals",
                           "danwa eval relations gold.rels predicted.rels --type implicit");
  auto args = std::make_shared<RelationEvalArguments>();
  add_scored_arguments(verb, *args);
  verb.flag("--json", args->options.json, "Write one line of JSON");
  verb.option("--type", args->options.type, "Score the senses of this type alone, such as implicit");
  verb.option("--baseline", args->baseline, "A second system's predictions, for a paired test");
  add_read_options(verb, args->read);
  verb.action([args] {
    args->options.skip_unpaired_predictions = !args->split.empty();
    const Report note = standard_console().report;
    const std::vector<Document> gold = args->split.empty()
                                           ? read_relations(args->gold, args->read, note, false)
                                           : args->read_gold(Annotation::relations);
    const auto system = [&](const std::string& path) {
      return path.empty() ? std::vector<Document>() : read_relations(path, args->read, note, true);
    };
    print(inert_on_terminal(
        evaluate_relations(gold, system(args->predicted), args->options, system(args->baseline))));
    return 0;
  });
}

}  // namespace

void add_eval(Command& root) {
  Command eval = root.verb("eval", "Score predictions against gold annotation");
  for (const auto add :
       {add_eval_rst, add_eval_syntax, add_eval_coref, add_eval_relations, add_eval_answers, add_eval_drs})
    add(eval);
}

}  // namespace danwa::cli
