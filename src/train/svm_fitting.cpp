#include "train/svm_fitting.h"

#include "base/lazy.h"
#include "danwa/syntax.h"
#include "doc/words.h"
#include "nn/quantise.h"
#include "structure/shift_reduce.h"
#include "tasks/rst/scorers/svm.h"
#include "tasks/rst/scorers/svm_features.h"
#include "train/liblinear.h"
#include "train/rst_evaluation.h"

namespace danwa::train {

SvmFitting::SvmFitting(Recipe& recipe)
    : data_(recipe),
      seed_(recipe.whole("seed", 0, 0)),
      bits_(recipe.whole("sizes.bits", 18, 4, 24)),
      cost_(recipe.number("training.cost", 0.01, 1e-6, 1e6)),
      tolerance_(recipe.number("training.tolerance", 0.1, 1e-6, 1e6)) {
  data_.only_source();
}

std::pair<Bundle, Evaluation> SvmFitting::fit(const Resources& resources,
                                              const std::function<void(const std::string&)>& report) {
  report(data_.read());
  Source source = data_.only_source();
  Lazy<SyntaxParser> syntax([&] { return SyntaxParser(resources.options({}, source.treebank.language)); });
  for (std::vector<Document>* split : {&source.train, &source.dev}) {
    resources.threads.for_each(split->size(), [&](std::size_t i) {
      if (std::ranges::none_of((*split)[i].words, is_attached)) syntax.get().parse((*split)[i]);
    });
  }

  const rst::Svm::Settings settings{bits_, rst::Labels(data_.labels())};
  std::vector<SparseExample> actions;
  std::array<std::vector<SparseExample>, rst::Svm::relation_classifiers> relations;
  for (const Document& document : source.train) {
    rst::SvmFeatures features(document, bits_);
    const std::vector<LabelledSplit> gold = splits_of(document.rst);
    for (const auto& [state, node] : oracle_transitions(gold, static_cast<int>(document.edus.size()))) {
      actions.push_back({features.of_state(state),
                         node < 0 ? rst::Svm::shift : static_cast<int>(gold[node].label.nuclearity)});
      if (node < 0) continue;
      features.join(state, gold[node].label.nuclearity);
      relations[features.classifier_of(state)].push_back(
          {features.of_node(state), settings.labels.relation_of(gold[node].label)});
    }
  }

  Bundle bundle{{}, {}, "{}", "the SVM"};
  settings.describe(bundle.manifest);
  bundle.manifest.treebanks = {{source.treebank.name, source.treebank.language}};
  const auto fit_table = [&](const nn::Parameter& table, std::span<const SparseExample> examples) {
    nn::store(table, fit_linear_svm(examples, table.rows, table.columns, {cost_, tolerance_, seed_}), true,
              bundle.weights);
  };
  fit_table(settings.actions(), actions);
  // A treebank without paragraphs has no example of the top level, which then learns from the one below.
  for (int level = 0, filled = 0; level < std::ssize(relations); ++level) {
    if (!relations[level].empty()) filled = level;
    fit_table(settings.relations(level), relations[filled]);
  }
  return {bundle, evaluate_on_edus(bundle, source.dev, resources.threads)};
}

}  // namespace danwa::train
