#include <csignal>

#include "cli/program.h"
#include "cli/status.h"
#include "cli/verbs.h"

namespace danwa::cli {
namespace {

volatile std::sig_atomic_t training_interrupted = 0;

/// The first signal asks for a checkpoint; a second ends the program at once.
bool interrupted() {
  [[maybe_unused]] static const bool installed = [] {
    struct sigaction action = {};
    action.sa_handler = [](int) { training_interrupted = 1; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    return sigaction(SIGINT, &action, nullptr) + sigaction(SIGTERM, &action, nullptr) == 0;
  }();
  return training_interrupted != 0;
}

}  // namespace

void add_train(Command& root) {
  struct Options {
    train::Call call;
    std::string corpus;
    std::string output;
  };
  const auto options = std::make_shared<Options>();
  train::Call& call = options->call;
  Command verb = root.verb("train", "Train a model by a recipe, or go on from its checkpoint",
                           "danwa train recipes/small.toml --corpus gum -o my-model");
  verb.argument("RECIPE", call.recipe, "A TOML file");
  verb.option("--corpus", options->corpus, "The treebank's folder, in place of the recipe's data.corpus");
  verb.option("-o,--output", options->output, "The model's folder, in place of the recipe's output");
  verb.list("--set", call.overrides, "KEY=VALUE in place of the recipe's, as in training.epochs=3");
  verb.option("--work", call.work, "The folder for the checkpoint and the fp32 model (default: OUTPUT.run)");
  verb.option("--checkpoint-seconds", call.checkpoint_seconds, "The time between checkpoints");
  verb.option("--max-steps", call.max_steps, "Stop with a checkpoint after this many steps", 1);
  verb.option("--threads", call.threads, "Threads (default: every core)", 1, 1024);
  verb.option("--device", call.device, "Where to train", {"cpu", "cuda"});
  verb.action([options] {
    train::Call& call = options->call;
    if (!options->corpus.empty()) call.overrides.push_back("data.corpus=" + options->corpus);
    if (!options->output.empty()) call.overrides.push_back("output=" + options->output);
    const auto result = [](const std::string& line) {
      show_status("");
      print(line + "\n");
    };
    const bool finished = run_training(call, {result, show_status, show_download, interrupted});
    return finished || training_interrupted == 0 ? 0 : 128 + SIGINT;
  });
}

}  // namespace danwa::cli
