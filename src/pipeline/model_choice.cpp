#include "pipeline/model_choice.h"

#include <fmt/core.h>

#include "danwa/error.h"
#include "nn/adapter.h"

namespace danwa {
namespace {

constexpr const char* stand_in_name = "multilingual";

int index_of_treebank(const std::string& name, const std::string& model, std::span<const Treebank> all) {
  std::string names;
  for (int i = 0; i < std::ssize(all); ++i) {
    if (all[i].name == name) return i;
    names += (i == 0 ? "" : ", ") + all[i].name;
  }
  throw UsageError(
      fmt::format("{}: the model {} has no such treebank; give one of its own ({}) or name "
                  "another model",
                  name, model, names));
}

}  // namespace

ModelChoice::ModelChoice(const ParserOptions& options)
    : stage_(options, "default"), model_(stage_.load(), stage_.options.backend), alternative_([this] {
        const std::optional<std::filesystem::path> folder = installed_bundle(stand_in_name);
        if (!folder) return Alternative();
        return Alternative{*folder, read_bundle_manifest(*folder).treebanks,
                           installed_bundle(stage_.name).has_value()};
      }) {
  if (!options.treebank.empty()) {
    treebank_ = index_of_treebank(options.treebank, stage_.name, model_.network().settings.treebanks);
  }
}

ModelChoice::Choice ModelChoice::operator()(const Document& document) const {
  if (treebank_) return {&model_, *treebank_};
  const std::vector<Treebank>& own = model_.network().settings.treebanks;
  const Languages languages = stage_.languages_of(document);
  const Choice kept{&model_, std::max(0, languages.best_of(own))};
  const Language* language = languages.first();
  if (!languages.sure() || languages.percent_in(own) >= language->percent) return kept;

  const auto& [folder, others, replaceable] = alternative_.get();
  const bool known = std::ranges::count(others, language->code, &Treebank::language) > 0;
  if (const rst::Model* other = known && replaceable ? stand_in(folder) : nullptr) {
    return {other, languages.best_of(other->network().settings.treebanks)};
  }
  if (!languages.foreign_to(own) || (!stage_.options.model.empty() && !known)) return kept;
  const char* way_out =
      !known ? ", nor was any other; to parse it all the same, name a model, as in --model multilingual"
      : replaceable ? "; run `danwa model pull multilingual`, which then takes such text"
                    : "; use --model multilingual, or say with --language what to take it for";
  throw InputError(fmt::format("the text is in {}, which the model {} was not trained on{}", language->name,
                               stage_.name, way_out));
}

const rst::Model* ModelChoice::stand_in(const std::filesystem::path& folder) const {
  const std::lock_guard lock(mutex_);
  try {
    if (!stand_in_)
      stand_in_.emplace(nn::read_whole_bundle(folder, {.offline = true}, threads()), stage_.options.backend);
  } catch (const FileError&) {
    return nullptr;
  }
  return &*stand_in_;
}

}  // namespace danwa
