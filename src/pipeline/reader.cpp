#include "danwa/reader.h"

#include "pipeline/graph_layers.h"
#include "pipeline/prepare.h"
#include "pipeline/stage.h"
#include "tasks/reading/model.h"

namespace danwa {

struct PassageReader::State {
  State(Stage given, const Bundle& bundle)
      : stage(std::move(given)), treebanks(bundle.manifest.treebanks), model(bundle, stage.options.backend) {}

  Stage stage;
  std::vector<Treebank> treebanks;
  reading::Model model;
  GraphStages layers;
};

PassageReader::PassageReader(const ParserOptions& options, const std::string& syntax_model,
                             const std::string& rst_model) {
  Stage stage(options, "reader");
  state_ = std::make_shared<State>(stage, stage.load());
  stage.options.model = rst_model;
  state_->layers = lazy_graph_stages(stage.options, syntax_model);
}

Answers PassageReader::answer(Document& passage, const std::vector<Question>& questions) const {
  prepare_for_model(passage);
  if (questions.empty()) return {};
  state_->stage.refuse_foreign(passage, state_->treebanks);
  const reading::Settings& settings = state_->model.settings();
  if (settings.has_graph()) add_graph_layers(passage, settings.graph, state_->layers);
  return state_->model.answer(passage, questions, threads());
}

Threads& PassageReader::threads() const { return *state_->stage.options.budget; }

}  // namespace danwa
