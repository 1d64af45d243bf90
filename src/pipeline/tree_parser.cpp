#include "pipeline/tree_parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "danwa/error.h"
#include "doc/words.h"
#include "formats/treebank/source.h"
#include "pipeline/graph_layers.h"
#include "tasks/rst/scorers/remote.h"
#include "tasks/rst/settings.h"

namespace danwa {
namespace {

/// An ensemble's members have commas between them, but so may a folder's name.
std::vector<std::string> members_of(const std::string& model) {
  if (std::error_code ignored; model.empty() || std::filesystem::is_directory(model, ignored)) return {model};
  std::vector<std::string> members;
  for (std::string_view rest = model; !rest.empty();) members.emplace_back(treebank::take_until(rest, ','));
  return members;
}

ParserOptions with_model(ParserOptions options, const std::string& model) {
  options.model = model;
  return options;
}

}  // namespace

bool TreeParser::takes(const std::string& model) {
  return !model.empty() && (rst::is_server(model) || members_of(model).size() > 1 ||
                            read_bundle_manifest(find_bundle(model)).architecture != rst::architecture);
}

TreeParser::TreeParser(const ParserOptions& options)
    : stage_(options, {}),
      segmenter_([this] { return Parser(with_model(stage_.options, segmenter_name_)); }),
      syntax_([this] { return load_syntax(stage_.options, {}); }) {
  if (!options.treebank.empty())
    throw UsageError(options.model + ": this parser follows one treebank; leave the treebank out");
  for (const std::string& member : members_of(options.model)) {
    if (!name_.empty()) name_ += ',';
    if (rst::is_server(member)) {
      models_.push_back(rst::remote_tree_model(member));
      name_ += member.substr(member.find('#') + 1);
      treebanks_.emplace_back();
      continue;
    }
    const Bundle bundle = Stage(with_model(stage_.options, member), {}).load();
    models_.push_back(rst::load_tree_model(bundle, stage_.options.backend));
    name_ += bundle.manifest.name;
    treebanks_.push_back(bundle.manifest.treebanks.empty() ? Treebank() : bundle.manifest.treebanks[0]);
    if (segmenter_name_.empty() && bundle.manifest.architecture == rst::architecture)
      segmenter_name_ = member;
  }
  const auto shifts = [](const auto& model) { return model->traits.search == rst::Search::shift_reduce; };
  if (std::ranges::any_of(models_, shifts) != std::ranges::all_of(models_, shifts)) {
    throw UsageError(options.model +
                     ": some split from the top and some shift and reduce; make an ensemble of one kind");
  }
}

void TreeParser::annotate(Document& document, std::optional<Decoder> decoder) const {
  if (const Languages languages = stage_.languages_of(document); languages.foreign_to(treebanks_)) {
    throw InputError(
        fmt::format("the text is in {}, which the model {} was not trained on; use another, or say with "
                    "--language what to take it for",
                    languages.first()->name, name_));
  }
  if (document.edus.empty()) segmenter_.get().segment(document);
  if (!decoder) return;
  std::vector<const rst::TreeModel*> models;
  for (const auto& model : models_) {
    models.push_back(model.get());
    if (model->traits.needs_words && document.edus.size() > 1 &&
        std::ranges::none_of(document.words, is_attached))
      syntax_.get().parse(document);
  }
  rst::parse_edus(document, models, *decoder, stage_.options.top_k, threads());
  document.model = name_;
}

}  // namespace danwa
