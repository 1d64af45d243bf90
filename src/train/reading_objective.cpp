#include "train/reading_objective.h"

#include <fmt/core.h>

#include "base/unicode.h"
#include "danwa/error.h"
#include "formats/text/race.h"
#include "nn/cpu/backend.h"
#include "nn/pairs.h"
#include "pipeline/graph_layers.h"
#include "pipeline/inputs.h"
#include "pipeline/language.h"
#include "tasks/reading/model.h"
#include "train/choices.h"

namespace danwa::train {
namespace {

struct Exam {
  Document document;
  std::vector<Question> questions;
  std::vector<int> answers;
};

struct TokenisedExam {
  reading::Passage passage;
  std::vector<reading::Branch> branches;
  Choices choices;
};

class ReadingObjective final : public Objective {
 public:
  explicit ReadingObjective(Recipe& recipe)
      : place_(recipe.place()),
        folder_(recipe.required_text("data.corpus")),
        train_files_(recipe.required_text("data.train")),
        dev_files_(recipe.text("data.dev")),
        language_(recipe.text("data.language")),
        syntax_model_(recipe.text("graph.syntax_model")),
        rst_model_(recipe.text("graph.rst_model")),
        passages_a_step_(recipe.whole("training.passages", 4, 1)) {
    if (!language_.empty()) const Languages known(language_);
    recipe.sizes(settings_.sizes, reading::size_fields);
    settings_.encoding = recipe.pick<reading::Encoding>("reader.encoding", reading::encoding_names);
    settings_.fusion = recipe.pick<reading::Fusion>("reader.fusion", reading::fusion_names);
    settings_.layer = recipe.pick<reading::GraphLayer>("graph.layer", reading::graph_layer_names);
    settings_.graph.without = edge_families_in(recipe.text("graph.without"));
    settings_.edge_types = standard_edge_types();
    settings_.edge_types.insert(settings_.edge_types.end(),
                                {"dependency", "rst"});  // For any other relation.
  }

  void equip(const Resources& resources) override {
    threads_ = &resources.threads;
    stages_ = lazy_graph_stages(resources.options(rst_model_, language_), syntax_model_);
  }

  std::string prepare(Bundle& start) override {
    settings_.describe(start.manifest);
    settings_ = reading::Settings::from(start.manifest, place_);
    start.manifest.treebanks = {{std::filesystem::canonical(folder_).filename(), language_}};
    tokenizer_ = tokenizer_of(start);
    start_parts(start);
    std::size_t questions = 0;
    for (const Exam& exam : read(train_files_)) {
      Choices choices;
      for (std::size_t i = 0; i < exam.answers.size(); ++i)
        choices.add(static_cast<int>(exam.questions[i].options.size()), exam.answers[i], 1);
      train_.push_back({{exam.document, settings_, *tokenizer_},
                        reading::branches_of(exam.questions, *tokenizer_),
                        std::move(choices)});
      sums_ += checksum(exam.document.text + exam.document.meta);
      questions += exam.questions.size();
    }
    if (train_.empty()) throw InputError(folder_ + ": there are no questions to train on; check data.train");
    weight_ = static_cast<float>(examples()) / static_cast<float>(questions);
    dev_ = read(dev_files_);
    return fmt::format(
        "{} training passages with {} questions; {} dev passages; {} without text or questions left out",
        train_.size(), questions, dev_.size(), left_out_);
  }

  std::string fingerprint() const override { return sums_; }
  int examples() const override {
    return (static_cast<int>(train_.size()) + passages_a_step_ - 1) / passages_a_step_;
  }

  void build(nn::Weights& weights) override {
    network_ = std::make_unique<reading::Network>(settings_, tokenizer_->special(), weights);
  }

  nn::Tensor loss(int example, const nn::TorchBackend& backend, Random& /*random*/) const override {
    std::vector<reading::View> views;
    Choices choices;
    // A file's neighbours may be alike, so a step takes passages from far apart.
    for (std::size_t i = example; i < train_.size(); i += examples()) {
      std::ranges::copy(network_->views(train_[i].passage, train_[i].branches), std::back_inserter(views));
      choices.append(train_[i].choices, weight_);
    }
    return choices.loss(backend,
                        network_->scores(views, network_->read(reading::Network::windows_of(views))));
  }

  Evaluation evaluate(const Bundle& bundle, bool /*brief*/, Threads& threads) const override {
    if (dev_.empty()) return {"no dev passages", {}};
    const reading::Model model(bundle, nn::make_cpu_backend());
    std::vector<Answers> answers(dev_.size());
    threads.for_each(dev_.size(), [&](std::size_t i) {
      answers[i] = model.answer(dev_[i].document, dev_[i].questions, threads);
    });
    int right = 0;
    int all = 0;
    for (std::size_t i = 0; i < dev_.size(); ++i) {
      for (std::size_t q = 0; q < answers[i].size(); ++q, ++all)
        right += nn::best_of(answers[i][q]) == dev_[i].answers[q] ? 1 : 0;
    }
    Evaluation result{"dev:", {}};
    result.report("accuracy", "dev.accuracy", 100.0 * right / all);
    return result;
  }

 private:
  /// Questions and options start as the second text of a pair, as the encoder was pretrained.
  static void start_parts(Bundle& start) {
    if (start.weights.contains(reading::parts_name)) return;
    const int width = start.manifest.encoder.width;
    const std::vector<float> second =
        nn::find_stored(start.weights, {nn::second_type_name, nn::Use::row, 1, width}, start.place).floats();
    std::vector<float> parts(width);
    for (int i = width; i < reading::part_rows * width; ++i)
      parts.push_back(second[i % width] / reading::part_factor);
    start.weights[reading::parts_name] = Array::of(std::move(parts), {reading::part_rows, width});
  }

  std::vector<Exam> read(const std::string& names) {
    std::vector<Exam> exams;
    for (const std::string_view name : split_words(names)) {
      const std::string path = std::filesystem::path(folder_) / name;
      for (Document& document : read_all({path}, race_options())) {
        try {
          std::vector<Question> questions = questions_of(document);
          if (questions.empty() || document.paragraphs.empty()) {
            ++left_out_;
            continue;
          }
          std::vector<int> answers = answers_of(document, questions);
          exams.push_back({std::move(document), std::move(questions), std::move(answers)});
        } catch (const InputError& error) {
          throw InputError(fmt::format("{}: {}: {}", path, document.id, error.what()));
        }
      }
    }
    if (settings_.has_graph()) {
      threads_->for_each(exams.size(), [&](std::size_t i) {
        add_graph_layers(exams[i].document, settings_.graph, stages_);
      });
    }
    return exams;
  }

  std::string place_;
  std::string folder_;
  std::string train_files_;
  std::string dev_files_;
  std::string language_;
  std::string syntax_model_;
  std::string rst_model_;
  int passages_a_step_;
  reading::Settings settings_;
  Threads* threads_ = nullptr;
  GraphStages stages_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  std::vector<TokenisedExam> train_;
  std::vector<Exam> dev_;
  std::string sums_;
  int left_out_ = 0;
  float weight_ = 0;  // Of a question.
  std::unique_ptr<reading::Network> network_;
};

}  // namespace

std::unique_ptr<Objective> make_reading_objective(Recipe& recipe) {
  return std::make_unique<ReadingObjective>(recipe);
}

}  // namespace danwa::train
