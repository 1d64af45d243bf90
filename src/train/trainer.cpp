#include "train/trainer.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "base/files.h"
#include "danwa/error.h"
#include "train/objectives.h"
#include "train/parameters.h"
#include "train/start.h"
#include "train/svm_fitting.h"

namespace danwa::train {
namespace {

namespace fs = std::filesystem;

struct Schedule {
  int seed = 0;
  int epochs = 0;
  int warmup_steps = 0;
  int patience = 0;     ///< The epochs without a better dev score after which a run stops; 0 never does.
  int score_every = 1;  ///< In epochs.
  Rates rates;
  nn::Optimiser optimiser;

  explicit Schedule(Recipe& recipe)
      : seed(recipe.whole("seed", 0, 0)),
        epochs(recipe.whole("training.epochs", 8, 1, 10000)),
        warmup_steps(recipe.whole("training.warmup_steps", 60, 1)) {
    rates.encoder = recipe.number("training.encoder_rate", rates.encoder, 0, 1);
    rates.heads = recipe.number("training.head_rate", rates.heads, 1e-9, 1);
    rates.layer_decay = recipe.number("training.layer_decay", rates.layer_decay, 0, 1);
    optimiser.weight_decay = recipe.number("training.weight_decay", optimiser.weight_decay, 0, 1);
    optimiser.adagrad = recipe.choice("training.optimiser", {"adamw", "adagrad"}) == "adagrad";
    if (recipe.has("training.patience")) patience = recipe.whole("training.patience", 0, 0);
    if (recipe.has("training.score_every")) score_every = recipe.whole("training.score_every", 1, 1);
    optimiser.clip = recipe.number("training.clip", optimiser.clip, 1e-6, 1e6);
  }

  /// Rises in a line through the warm-up, which a short run shortens, and falls in a line to the end.
  double factor(int step, int steps) const {
    const double warmup = std::clamp(steps / 4, 1, warmup_steps);
    return std::min((step + 1) / warmup, (steps - step) / std::max(1.0, steps - warmup));
  }
};

std::string clock_time(double seconds) {
  const auto whole = static_cast<long>(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string fingerprint_of(const Recipe& recipe, const Bundle& start, const Objective& objective) {
  std::string facts = recipe.settings() + objective.fingerprint() + start.tokenizer;
  for (const std::string& label : start.manifest.labels) facts += label + '\n';
  for (const auto& [name, array] : start.weights) facts += checksum(array.bytes);
  return checksum(facts);
}

/// The steps from a position to the last, with their checkpoints and reports.
struct Loop {
  const Call& call;
  const Observer& observer;
  const Schedule& schedule;
  const Objective& objective;
  nn::TorchBackend& backend;
  Parameters& parameters;
  Threads& threads;
  std::function<void(const Position&)> save;
  std::function<void(const Position&)> keep_best;

  bool run(Position position) const {
    const int examples = objective.examples();
    const int steps = schedule.epochs * examples;
    const int first_step = position.step;
    double saved_at = position.seconds;
    std::vector<int> order;
    for (auto last = std::chrono::steady_clock::now(); position.step < steps && !stalled(position);) {
      if (observer.interrupted() || (call.max_steps > 0 && position.step - first_step == call.max_steps)) {
        save(position);
        observer.result(fmt::format("stopped at step {} of {}; the same command goes on from there",
                                    position.step, steps));
        return false;
      }
      const int epoch = position.step / examples;
      const int done = position.step % examples + 1;
      if (order.empty() || done == 1) {
        order = objective.epoch(epoch);
        Random(schedule.seed, Random::order, epoch).shuffle(order);
      }
      if (done == 1) position.epoch_loss = 0;
      position.epoch_loss += take_step(order[done - 1], position.step++, steps);

      const auto now = std::chrono::steady_clock::now();
      position.seconds += std::chrono::duration<double>(now - std::exchange(last, now)).count();
      const std::string state = fmt::format(
          "epoch {}/{}, step {}/{}: loss {:.3f}, {} left", epoch + 1, schedule.epochs, position.step, steps,
          position.epoch_loss / done, clock_time(position.seconds / position.step * (steps - position.step)));
      observer.progress(state);
      if (done == examples) end_epoch(position, state, position.step == steps);
      if (position.step == steps || position.seconds - saved_at >= call.checkpoint_seconds) {
        save(position);
        saved_at = position.seconds;
      }
    }
    return true;
  }

  bool stalled(const Position& position) const {
    return schedule.patience > 0 &&
           position.step / objective.examples() - position.best_epoch >= schedule.patience;
  }

  void end_epoch(Position& position, const std::string& state, bool last) const {
    const bool unscored = last || position.step / objective.examples() % schedule.score_every != 0;
    if (unscored && schedule.patience == 0) return observer.result(state);
    const Evaluation dev =
        objective.evaluate(parameters.whole(parameters.bundle(true), true, threads), true, threads);
    observer.result(state + "; " + dev.summary);
    if (schedule.patience == 0 || (position.best_epoch > 0 && dev.main <= position.best_score)) return;
    position.best_score = dev.main;
    position.best_epoch = position.step / objective.examples();
    keep_best(position);
  }

  float take_step(int example, int step, int steps) const {
    Random random(schedule.seed, Random::step, step);
    backend.begin_step(random.bits());
    return backend.descend(objective.loss(example, backend, random), parameters.trained(), schedule.optimiser,
                           step + 1, schedule.factor(step, steps));
  }
};

/// Where a run's model goes, and what its manifest says of it.
struct Product {
  explicit Product(Recipe& recipe) : folder(fs::path(recipe.required_text("output")).lexically_normal()) {
    if (!folder.has_filename()) folder = folder.parent_path();
    name = recipe.text("name", folder.filename());
    corpus = recipe.text("card.corpus");
    licence = recipe.text("card.licence");
    if (fs::exists(folder / "config.json")) {
      recipe.fail("output",
                  "holds a pretrained encoder, whose tokenizer would be replaced; choose another folder");
    }
  }

  void describe(Manifest& manifest) const {
    manifest.name = name;
    manifest.calibration.clear();
    manifest.scores.clear();
    manifest.corpus = corpus;
    manifest.licence = licence;
  }

  fs::path folder;
  std::string name;
  std::string corpus;
  std::string licence;
};

void fit_svm(Recipe& recipe, const Product& product, const Call& call, const Observer& observer) {
  SvmFitting fitting(recipe);
  recipe.refuse_unknown_keys();
  Threads threads(call.threads);
  auto [bundle, evaluation] =
      fitting.fit({threads, call.device, {.progress = observer.download}, {}}, observer.result);
  product.describe(bundle.manifest);
  bundle.manifest.scores = evaluation.scores;
  write_bundle(bundle, product.folder);
  observer.result(fmt::format("wrote {}; {}", product.folder.string(), evaluation.summary));
}

}  // namespace

bool run(const Call& call, const Observer& observer) {
  Recipe recipe(call.recipe, call.overrides);
  const std::unique_ptr<Objective> objective = make_objective(recipe);
  const Product product(recipe);
  const fs::path& output = product.folder;
  if (!objective) {
    fit_svm(recipe, product, call, observer);
    return true;
  }
  const std::string precision = recipe.choice("training.precision", {"auto", "fp32", "bf16"});
  const Schedule schedule(recipe);
  const Start origin(recipe, objective->base() != Base::none);
  const double start_share =
      recipe.has("training.start_share") ? recipe.number("training.start_share", 0, 0, 1) : 0;
  if (start_share > 0 && !recipe.has("start"))
    recipe.fail("training.start_share", "needs a `start` to average with");
  recipe.refuse_unknown_keys();

  Threads threads(call.threads);
  const bool own_kernels = precision == "auto" && call.device == "cpu";
  const auto backend = nn::make_torch_backend(
      {call.device, threads.count(), own_kernels, !own_kernels && precision != "fp32"});
  const fs::path work = call.work.empty() ? output.string() + ".run" : call.work;
  const Resources resources{threads, call.device, {.progress = observer.download}, work};
  objective->equip(resources);
  Bundle start = origin.load(resources.hub);
  if (start.manifest.sizes.contains(key_heads_size) != (objective->base() == Base::llama) ||
      (start.manifest.encoder.layers == 0) != (objective->base() == Base::none)) {
    throw InputError(
        fmt::format("{}: {} is of the wrong kind; the task llm takes a Llama, and other tasks an "
                    "encoder such as BERT or a model of their own",
                    recipe.place(), start.place));
  }
  observer.result(objective->prepare(start));
  product.describe(start.manifest);

  const fs::path checkpoint = work / "checkpoint.safetensors";
  const std::string fingerprint = fingerprint_of(recipe, start, *objective);
  // Better to learn now than after hours that a folder cannot be written.
  for (const fs::path& folder : {work, output}) const OutputFile never_committed(folder / manifest_file);
  Parameters parameters(*backend, start, schedule.rates, schedule.seed);
  const Position position = fs::exists(checkpoint) ? parameters.resume(checkpoint, fingerprint) : Position();
  if (position.step > 0) observer.result(fmt::format("resuming after step {}", position.step));
  objective->build(parameters);
  const auto save = [&](const Position& reached) { parameters.save(checkpoint, fingerprint, reached); };
  const fs::path best = work / "best.safetensors";
  const auto keep_best = [&](const Position& reached) { parameters.save(best, fingerprint, reached); };
  if (!Loop{call, observer, schedule, *objective, *backend, parameters, threads, save, keep_best}.run(
          position))
    return false;
  if (schedule.patience > 0) {
    observer.result(fmt::format("keeping epoch {}", parameters.resume(best, fingerprint).best_epoch));
    objective->build(parameters);
  }

  Bundle bundle = parameters.bundle(true, start_share);
  const Evaluation evaluation = objective->evaluate(parameters.whole(bundle, true, threads), false, threads);
  Bundle floats = parameters.bundle(false, start_share);
  bundle.manifest.scores = evaluation.scores;
  bundle.manifest.calibration = floats.manifest.calibration = evaluation.calibration;
  write_bundle(floats, work / "fp32");
  write_bundle(bundle, output);
  observer.result(fmt::format("wrote {} (int8) and {}; {}", output.string(), (work / "fp32").string(),
                              evaluation.summary));
  fs::remove(checkpoint);
  fs::remove(best);
  return true;
}

}  // namespace danwa::train
