#include <memory>

#include "cli/options.h"
#include "cli/verbs.h"
#include "formats/text/race.h"
#include "metrics/answers.h"

namespace danwa::cli {
namespace {

struct AnswerArguments : Arguments {
  std::string syntax_model;
  std::string rst_model;
};

struct AnswerEvalArguments {
  std::string gold;
  std::string predicted;
  std::string baseline;
  bool json = false;
};

}  // namespace

void add_answer(Command& root) {
  Command verb =
      root.verb("answer", "Answer multiple-choice questions about passages, given in RACE's format",
                "danwa answer exam.jsonl -o answers.jsonl");
  auto args = std::make_shared<AnswerArguments>();
  args->batch.read = race_options();
  add_input_options(verb, *args);
  add_output_options(verb, *args);
  add_stage_options(verb, *args);
  verb.option("--syntax-model", args->syntax_model,
              "The model for the graph's words and entities; without it, syntax");
  verb.option("--rst-model", args->rst_model, "The model for the graph's tree; without it, default");
  verb.action([args] {
    const PassageReader reader(model_options(*args), args->syntax_model, args->rst_model);
    return write_outputs(*args, {.extension = "jsonl"}, reader.threads(), [&](Document& passage, Losses&) {
      return write_answers(passage, reader.answer(passage, questions_of(passage)));
    });
  });
}

void add_eval_answers(Command& eval) {
  Command verb = eval.verb("answers", "Score answers to reading questions",
                           "danwa eval answers exam.jsonl answers.jsonl");
  auto args = std::make_shared<AnswerEvalArguments>();
  verb.argument("GOLD", args->gold, "Passages in RACE's format, with their answers");
  verb.argument("PRED", args->predicted, "What `danwa answer` wrote, paired with them by id");
  verb.option("--baseline", args->baseline, "A second system's answers, for a paired test");
  verb.flag("--json", args->json, "Write one line of JSON");
  verb.action([args] {
    const std::vector<Document> gold = read_all({args->gold}, race_options());
    const auto counts_of = [&](const std::string& path) {
      // Answers come without their passage, so the id stands in for the text.
      return count_answers(gold, read_all({path}, {.format = "json", .text_field = "id"}));
    };
    print(report_accuracy(counts_of(args->predicted),
                          args->baseline.empty() ? std::vector<Counts>() : counts_of(args->baseline),
                          args->json));
    return 0;
  });
}

}  // namespace danwa::cli
