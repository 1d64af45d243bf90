#include "train/rst_objective.h"

#include <fmt/core.h>

#include "danwa/error.h"
#include "metrics/parseval.h"
#include "nn/cpu/backend.h"
#include "pipeline/corpus.h"
#include "structure/binarise.h"
#include "structure/relations.h"
#include "tasks/rst/model.h"
#include "train/respell.h"
#include "train/rst_loss.h"

namespace danwa::train {
namespace {

/// The share of tokens that are masked, and of steps that see their document in each other form.
struct Noise {
  double mask = 0;
  double no_paragraphs = 0;
  double lower_case = 0;
  double spaced_punctuation = 0;
};

/// Carries the output layer over to other labels. A label that it did not know starts from zero.
void relabel(Bundle& start, const rst::Settings& old, const std::vector<Label>& labels) {
  const int known = static_cast<int>(old.labels.size());
  const auto wanted = std::ssize(labels);
  for (const nn::Parameter& part :
       {nn::Parameter{"labels.output.weight", nn::Use::product, known, old.sizes.hidden},
        nn::Parameter{"labels.output.bias", nn::Use::row, 1, known}}) {
    const std::vector<float> values = nn::find_stored(start.weights, part, start.place).floats();
    const auto width = std::ssize(values) / known;
    std::vector<float> carried(wanted * width);
    for (int row = 0; row < wanted; ++row) {
      const auto source = std::ranges::find(old.labels, labels[row]) - old.labels.begin();
      if (source < known) std::copy_n(values.begin() + source * width, width, carried.begin() + row * width);
    }
    const bool bias = part.use == nn::Use::row;
    start.weights[part.name] = Array::of(std::move(carried), {bias ? 1 : wanted, bias ? wanted : width});
  }
}

class RstObjective final : public Objective {
 public:
  explicit RstObjective(Recipe& recipe)
      : place_(recipe.place()),
        folder_(recipe.required_text("data.corpus")),
        relations_(recipe.text("data.relations")),
        noise_{recipe.number("noise.mask", 0.05, 0, 1), recipe.number("noise.no_paragraphs", 0.15, 0, 1),
               recipe.number("noise.lower_case", 0.05, 0, 1),
               recipe.number("noise.spaced_punctuation", 0.05, 0, 1)} {
    if (recipe.has("training.window")) window_ = recipe.whole("training.window", 0, 1);
    if (recipe.has("training.margin")) margin_ = recipe.whole("training.margin", 0, 1);
    if (!recipe.text("start").empty()) return;
    for (const auto& [name, field] : rst::size_fields) {
      settings_.sizes.*field = recipe.whole(std::string("sizes.") + name, settings_.sizes.*field, 1);
    }
  }

  std::string prepare(Bundle& start) override {
    read_data();
    std::set<Label> labels;
    std::size_t edus = 0;
    for (const Document& document : corpus_.train) {
      for (const LabelledSplit& node : splits_of(document.rst)) labels.insert(node.label);
      edus += document.edus.size();
    }
    if (labels.empty()) throw InputError(folder_ + ": no training document has a relation; name a treebank");
    settings_.labels.assign(labels.begin(), labels.end());
    settings_.encoder = start.manifest.encoder;
    if (!start.manifest.architecture.empty()) {
      const rst::Settings old = rst::Settings::from(start.manifest, start.place);
      settings_.sizes = old.sizes;
      relabel(start, old, settings_.labels);
    }
    settings_.describe(start.manifest);
    Manifest in_training = start.manifest;
    if (window_ > 0) in_training.sizes["window"] = window_;
    if (margin_ > 0) in_training.sizes["margin"] = margin_;
    rst::Settings::from(start.manifest, place_);  // Refuses bad sizes now, not at the first evaluation.
    settings_ = rst::Settings::from(in_training, place_);
    tokenizer_ = tokenizer_of(start);
    return fmt::format("{} training documents with {} EDUs and {} labels; {} dev documents{}",
                       corpus_.train.size(), edus, labels.size(), corpus_.dev.size(),
                       corpus_.masked > 0 ? fmt::format("; {} without text left out", corpus_.masked) : "");
  }

  std::string fingerprint() const override {
    std::string sums;
    for (const Document& document : corpus_.train) {
      std::string facts = document.text;
      for (const Span& edu : document.edus) facts += fmt::format(" {}", edu.start);
      for (const RstNode& node : document.rst.nodes) facts += fmt::format(" {} {}", node.last, node.relation);
      sums += checksum(facts);
    }
    return sums;
  }

  int examples() const override { return static_cast<int>(corpus_.train.size()); }

  void build(nn::Weights& weights) override {
    network_ = std::make_unique<rst::Network>(settings_, tokenizer_->special(), weights);
  }

  nn::Tensor loss(int example, const nn::TorchBackend& backend, Random& random) const override {
    Document gold = corpus_.train[example];
    if (random.chance(noise_.lower_case)) gold = lower_cased(gold);
    if (random.chance(noise_.spaced_punctuation)) gold = with_spaced_punctuation(gold);
    Threads one(1);
    std::vector<Token> tokens = tokenize(gold, *tokenizer_, one);
    const bool flat = random.chance(noise_.no_paragraphs);
    for (Token& token : tokens) {
      if (random.chance(noise_.mask)) token.id = tokenizer_->special().mask;
      if (flat && token.gap == Gap::paragraph && &token != tokens.data()) token.gap = Gap::space;
    }
    return rst_loss(*network_, backend, gold, tokens, random);
  }

  Evaluation evaluate(const Bundle& bundle, bool brief, Threads& threads) const override {
    if (corpus_.dev.empty()) return {"no dev documents", {}};
    const rst::Model model(bundle, nn::make_cpu_backend());
    Evaluation result{"dev, standard Parseval, right-branching, the model's labels", {}};
    for (const bool gold_edus : {false, true}) {
      if (gold_edus && brief) break;
      std::vector<Document> parsed = corpus_.dev;
      threads.for_each(parsed.size(), [&](std::size_t i) {
        if (!gold_edus) parsed[i].edus.clear();
        model.annotate(parsed[i], Decoder::mbr, threads);
      });
      ParsevalCounts counts;
      for (std::size_t i = 0; i < parsed.size(); ++i) counts += parseval(corpus_.dev[i], parsed[i]);
      if (!gold_edus && !brief) calibrate(parsed, result);
      result.summary += gold_edus ? "; gold EDUs:" : "; predicted EDUs:";
      const auto report = [&](const char* shown, const char* key, const Counts& measure) {
        result.summary += fmt::format(" {} {:.1f}", shown, measure.f1());
        result.scores[fmt::format("dev.{}.{}", gold_edus ? "gold_edus" : "raw_text", key)] =
            std::round(100 * measure.f1()) / 100;
      };
      if (!gold_edus) report("Seg", "segmentation", counts.segmentation);
      report("Span", "span", counts.span);
      report("Nuc", "nuclearity", counts.nuclearity);
      report("Rel", "relation", counts.relation);
      report("Full", "full", counts.full);
    }
    return result;
  }

 private:
  void read_data() {
    corpus_ = read_corpus(folder_);
    corpus_.test.clear();
    const auto map = relations_.empty() ? std::nullopt : std::optional(RelationMap::named(relations_));
    for (std::vector<Document>* split : {&corpus_.train, &corpus_.dev}) {
      std::erase_if(*split, [](const Document& document) { return document.edus.empty(); });
      for (Document& document : *split) {
        if (map) map->apply(document.rst);
        document.rst = binarise(document.rst);
      }
    }
  }

  void calibrate(const std::vector<Document>& parsed, Evaluation& result) const {
    Confidences all;
    for (std::size_t i = 0; i < parsed.size(); ++i) all.add(corpus_.dev[i], parsed[i]);
    for (const auto& [name, cases] : {std::pair("span", &all.spans), std::pair("label", &all.labels)}) {
      const Calibration line = Calibration::fit(*cases);
      rst::describe_calibration(name, line, result.calibration);
      for (Confidence& one : *cases) one.probability = line(one.probability);
      result.scores[fmt::format("dev.raw_text.{}_calibration_error", name)] =
          std::round(1000 * expected_calibration_error(*cases)) / 1000;
    }
  }

  std::string place_;
  std::string folder_;
  std::string relations_;
  Noise noise_;
  int window_ = 0;  ///< In training, if not the model's own.
  int margin_ = 0;
  rst::Settings settings_;
  Corpus corpus_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  std::unique_ptr<rst::Network> network_;
};

}  // namespace

std::unique_ptr<Objective> make_rst_objective(Recipe& recipe) {
  return std::make_unique<RstObjective>(recipe);
}

}  // namespace danwa::train
