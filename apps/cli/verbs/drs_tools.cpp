#include <fmt/core.h>

#include <memory>

#include "cli/options.h"
#include "cli/verbs.h"
#include "danwa/error.h"
#include "metrics/drs_scores.h"
#include "pipeline/drs_inputs.h"
#include "structure/position_tokens.h"

namespace danwa::cli {
namespace {

struct DrsArguments : Arguments {
  std::string gold;
  std::string predicted;
  drs::ScoreOptions scoring;
  bool json = false;
};

struct PositionArguments : Arguments {
  std::string file;
  std::string words;
  std::string train;
  std::string train_words;
  bool restore = false;
};

void add_signature_option(Command& verb, DrsArguments& args) {
  using enum drs::Signature;
  verb.choice<std::optional<drs::Signature>>(
      "--signature", args.scoring.signature, "The PMB release whose operators clauses may have, or any",
      {{"auto", std::nullopt}, {"2.2.0", pmb2}, {"3.0.0", pmb3}, {"open", open}});
}

int run_check(const DrsArguments& args) {
  int status = 0;
  for (const std::string& input :
       args.batch.inputs.empty() ? std::vector<std::string>{"-"} : args.batch.inputs) {
    const std::vector<Drs> all = read_drs(input, args.batch.read);
    const drs::Signature signature = drs::signature_for(all, args.scoring.signature);
    std::size_t faults = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
      const auto place = [&] { return fmt::format("{}: {}", input, drs::name_of(index, all[index].id)); };
      drs::Fault fault;
      try {
        fault = drs::fault_of(all[index], signature);
      } catch (const LimitError& error) {
        throw LimitError(fmt::format("{}: {}", place(), error.what()));
      }
      if (!fault) continue;
      ++faults;
      print(inert_on_terminal(fmt::format("{}: {}\n", place(), *fault)));
    }
    print(inert_on_terminal(fmt::format("{}: {} of {} well-formed by signature {}\n", input,
                                        all.size() - faults, all.size(), drs::name_of(signature))));
    if (faults > 0) status = 1;
  }
  return status;
}

int run_positions(PositionArguments& args) {
  const auto with_words = [&](Document document, const std::string& table) {
    if (!table.empty()) return with_pmb_words(std::move(document), table, args.batch.read);
    if (!document.words.empty()) return document;
    throw InputError("the DRSs have no words; name their table of tokens with --words or --train-words");
  };
  if (args.train.empty() && !args.train_words.empty())
    throw UsageError("--train-words needs --train, their DRSs");
  drs::ValueTable values;
  if (!args.train.empty()) {
    std::vector<Document> train =
        read_all({args.train}, options_for_drs({args.train}, {.encoding = args.batch.read.encoding}));
    if (train.size() != 1) throw InputError(args.train + ": not one document; give one file of DRSs");
    values = drs::learn_values(with_words(std::move(train[0]), args.train_words));
  }
  args.batch.inputs = {args.file};
  args.batch.read = options_for_drs(args.batch.inputs, args.batch.read, args.restore ? "relative" : "clf");
  args.default_to = args.restore ? "clf" : "relative";
  Threads threads(1);
  return write_documents(args, threads, [&](Document& document, Losses& /*losses*/) {
    document = with_words(std::move(document), args.words);
    (args.restore ? drs::restore_positions : drs::insert_positions)(document, values);
  });
}

}  // namespace

void add_eval_drs(Command& eval) {
  Command verb =
      eval.verb("drs", "Score DRSs in clause form or SBN", "danwa eval drs gold.clf predicted.clf --json");
  auto args = std::make_shared<DrsArguments>();
  verb.argument("GOLD", args->gold, "A file or folder of gold DRSs");
  verb.argument("PRED", args->predicted,
                "A file or folder of predictions, in the same order or with the same ids");
  verb.flag("--json", args->json, "Write one line of JSON, with the counts of each DRS");
  add_signature_option(verb, *args);
  verb.option("--wordnet", args->scoring.wordnet,
              "WordNet 3.0's folder, or none to compare concepts as written");
  verb.option("--steps", args->scoring.million_steps,
              "Millions of steps after which the search for one DRS stops", 1);
  add_read_options(verb, args->batch.read);
  add_threads_option(verb, *args);
  verb.action([args] {
    const std::vector<Drs> gold = read_drs(args->gold, args->batch.read);
    const std::vector<Drs> predicted =
        read_drs(args->predicted, args->batch.read, gold[0].sbn ? "sbn" : "clf");
    Threads threads(args->parser.threads);
    print(inert_on_terminal(
        drs::report_of(drs::score_drs(gold, predicted, args->scoring, threads), args->json)));
    return 0;
  });
}

void add_check(Command& root) {
  Command verb = root.verb("check", "Say which DRSs are ill-formed, and why", "danwa check predicted.clf");
  auto args = std::make_shared<DrsArguments>();
  add_input_options(verb, *args);
  add_signature_option(verb, *args);
  verb.action([args] { return run_check(*args); });
}

void add_positions(Command& root) {
  Command verb = root.verb(
      "positions", "Name the concepts and values of DRSs by the places of their words, or restore them",
      "danwa positions dev.clf --words dev.conll --train train.clf --train-words train.conll");
  auto args = std::make_shared<PositionArguments>();
  verb.argument("FILE", args->file, "The DRSs");
  verb.option("--words", args->words, "The PMB's table of their tokens, unless FILE is JSON with words");
  verb.option("--train", args->train, "DRSs from which to learn the values that words do not spell");
  verb.option("--train-words", args->train_words, "The table of their tokens");
  verb.flag("--restore", args->restore, "Put the words back, and write clf unless --to or -o names a format");
  add_read_options(verb, args->batch.read);
  add_format_option(verb, *args, "relative");
  verb.option("-o,--output", args->batch.output, "The file to write");
  verb.action([args] { return run_positions(*args); });
}

}  // namespace danwa::cli
