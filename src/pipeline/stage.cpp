#include "pipeline/stage.h"

#include <fmt/core.h>

#include "danwa/error.h"
#include "nn/adapter.h"
#include "nn/cpu/backend.h"

namespace danwa {

Stage::Stage(const ParserOptions& given, const std::string& installed)
    : options(given), name(given.model.empty() ? installed : given.model) {
  if (!options.budget) options.budget = std::make_shared<Threads>(options.threads);
  if (!options.backend) options.backend = nn::make_cpu_backend();
  if (!options.language.empty()) language.emplace(options.language);
}

Bundle Stage::load() const {
  return nn::read_whole_bundle(find_bundle(name), {.progress = options.progress}, *options.budget);
}

void Stage::refuse_foreign(const Document& document, std::span<const Treebank> treebanks,
                           std::string_view way_out) const {
  if (!options.model.empty()) return;
  const Languages languages = languages_of(document);
  if (!languages.foreign_to(treebanks)) return;
  throw InputError(fmt::format(
      "the text is in {}, which the model {} was not trained on; {}name a model to parse it all the same",
      languages.first()->name, name, way_out));
}

}  // namespace danwa
