#include "train/rst_objective.h"

#include <fmt/core.h>

#include "danwa/error.h"
#include "train/carry_over.h"
#include "train/respell.h"
#include "train/rst_evaluation.h"
#include "train/rst_loss.h"

namespace danwa::train {
namespace {

/// The share of tokens that are masked, and of steps that see their document in each other form.
struct Noise {
  double mask = 0;
  double no_paragraphs = 0;
  double lower_case = 0;
  double spaced_punctuation = 0;
  double detokenised = 0;
};

void carry_labels_over(Bundle& start, const rst::Settings& old, const std::vector<Label>& labels) {
  carry_outputs_over(start, "labels.output", old.sizes.hidden, old.labels, labels);
}

/// Starts the layers above the EDU vectors from the teacher's, since the student learns to give its vectors.
void inherit(Bundle& start, const Teacher& teacher, const rst::Settings& settings, const std::string& place) {
  const rst::Sizes& theirs = teacher.settings().sizes;
  if (std::tie(theirs.edu, theirs.hidden, theirs.product) !=
      std::tie(settings.sizes.edu, settings.sizes.hidden, settings.sizes.product)) {
    throw InputError(place +
                     ": the teacher's heads have other sizes; give the student the same, or set "
                     "teacher.vector_weight = 0");
  }
  if (!start.manifest.architecture.empty()) return;
  for (const auto& [name, array] : teacher.bundle().weights) {
    for (const char* part :
         {"edus.features", "edus.norm", "edus.forward", "edus.backward", "splits.", "labels."}) {
      if (name.starts_with(part)) start.weights[name] = array;
    }
  }
  carry_labels_over(start, teacher.settings(), settings.labels);
}

class RstObjective final : public Objective {
 public:
  explicit RstObjective(Recipe& recipe)
      : place_(recipe.place()),
        data_(recipe),
        noise_{recipe.number("noise.mask", 0.05, 0, 1), recipe.number("noise.no_paragraphs", 0.15, 0, 1),
               recipe.number("noise.lower_case", 0.05, 0, 1),
               recipe.number("noise.spaced_punctuation", 0.05, 0, 1),
               recipe.number("noise.detokenised", 0, 0, 1)},
        teacher_name_(recipe.text("teacher.model")) {
    if (!teacher_name_.empty()) {
      teacher_cache_ = recipe.text("teacher.cache");
      vector_weight_ = static_cast<float>(recipe.number("teacher.vector_weight", 4, 0, 1000));
    }
    if (recipe.has("training.window")) window_ = recipe.whole("training.window", 0, 1);
    if (recipe.has("training.margin")) margin_ = recipe.whole("training.margin", 0, 1);
    if (recipe.text("start").empty()) recipe.sizes(settings_.sizes, rst::size_fields);
  }

  void equip(const Resources& resources) override {
    if (teacher_name_.empty()) return;
    teacher_ = std::make_unique<Teacher>(
        teacher_name_, teacher_cache_.empty() ? resources.work / "teacher" : teacher_cache_, resources);
  }

  std::string prepare(Bundle& start) override {
    std::string summary = data_.read();
    take_inventories();
    settings_.encoder = start.manifest.encoder;
    if (!start.manifest.architecture.empty()) {
      const rst::Settings old = rst::Settings::from(start.manifest, start.place);
      settings_.sizes = old.sizes;
      carry_labels_over(start, old, settings_.labels);
      if (const int known = static_cast<int>(old.treebanks.size()); known > 1) {
        carry_over(start, {"segmenter.treebanks", nn::Use::table, known, old.encoder.width}, old.treebanks,
                   settings_.treebanks, &Treebank::name);
      }
    }
    if (teacher_) check_teacher();
    if (vector_weight_ > 0) inherit(start, *teacher_, settings_, place_);
    settings_.describe(start.manifest);
    Manifest in_training = start.manifest;
    if (window_ > 0) in_training.sizes["window"] = window_;
    if (margin_ > 0) in_training.sizes["margin"] = margin_;
    rst::Settings::from(start.manifest, place_);  // Refuses bad sizes now, not at the first evaluation.
    settings_ = rst::Settings::from(in_training, place_);
    tokenizer_ = tokenizer_of(start);
    return summary;
  }

  std::string fingerprint() const override {
    return data_.fingerprint() + (teacher_ ? teacher_->fingerprint() : "");
  }

  int examples() const override { return static_cast<int>(data_.epoch(0).size()); }
  std::vector<int> epoch(int number) const override { return data_.epoch(number); }

  void build(nn::Weights& weights) override {
    network_ = std::make_unique<rst::Network>(settings_, tokenizer_->special(), weights);
  }

  nn::Tensor loss(int example, const nn::TorchBackend& backend, Random& random) const override {
    const auto [index, first, end] = data_.example(example);
    const Source& source = data_.sources()[index];
    if (source.silver) {
      const Lesson lesson = teacher_->lesson(source.train[first], settings_.labels);
      const auto [document, tokens] = noisy(lesson.document(), random);
      return rst_loss(*network_, backend, {document, tokens, 0, 1, &lesson, vector_weight_}, random);
    }
    std::size_t edus = 0;
    for (int i = first; i < end; ++i) edus += source.train[i].edus.size();
    std::vector<nn::Tensor> losses;
    for (int i = first; i < end; ++i) {
      const auto [document, tokens] = noisy(source.train[i], random);
      const float weight = static_cast<float>(document.edus.size()) / static_cast<float>(edus);
      losses.push_back(rst_loss(*network_, backend, {document, tokens, index, weight}, random));
    }
    return backend.join_rows(losses);
  }

  Evaluation evaluate(const Bundle& bundle, bool brief, Threads& threads) const override {
    return evaluate_on_dev(bundle, data_.sources(), brief, threads);
  }

 private:
  void take_inventories() {
    for (const Source& source : data_.sources()) {
      if (!source.silver) settings_.treebanks.push_back(source.treebank);
    }
    settings_.labels = data_.labels();
    if (settings_.treebanks.size() == 1) settings_.treebanks[0].labels.clear();
  }

  void check_teacher() const {
    if (settings_.treebanks.size() > 1 || teacher_->settings().treebanks.size() > 1) {
      throw InputError(place_ + ": teacher and student must have one treebank each; leave the others out");
    }
    for (const Label& label : teacher_->settings().labels) {
      if (std::ranges::count(settings_.labels, label) > 0) continue;
      throw InputError(
          fmt::format("{}: the teacher gives {}, which the corpus lacks; use the teacher's treebank", place_,
                      rst::name_of(label)));
    }
  }

  std::pair<Document, std::vector<Token>> noisy(Document document, Random& random) const {
    if (noise_.detokenised > 0 && random.chance(noise_.detokenised)) document = detokenised(document);
    if (random.chance(noise_.lower_case)) document = lower_cased(document);
    if (random.chance(noise_.spaced_punctuation)) document = with_spaced_punctuation(document);
    Threads one(1);
    std::vector<Token> tokens = tokenize(document, *tokenizer_, one);
    const bool flat = random.chance(noise_.no_paragraphs);
    for (Token& token : tokens) {
      if (random.chance(noise_.mask)) token.id = tokenizer_->special().mask;
      if (flat && token.gap == Gap::paragraph && &token != tokens.data()) token.gap = Gap::space;
    }
    return {std::move(document), std::move(tokens)};
  }

  std::string place_;
  RstData data_;
  Noise noise_;
  std::string teacher_name_;
  std::filesystem::path teacher_cache_;
  float vector_weight_ = 0;
  int window_ = 0;  ///< In training, if not the model's own.
  int margin_ = 0;
  rst::Settings settings_;
  std::unique_ptr<Teacher> teacher_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  std::unique_ptr<rst::Network> network_;
};

}  // namespace

std::unique_ptr<Objective> make_rst_objective(Recipe& recipe) {
  return std::make_unique<RstObjective>(recipe);
}

}  // namespace danwa::train
