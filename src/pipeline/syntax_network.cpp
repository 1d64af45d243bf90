#include "pipeline/syntax_network.h"

#include "nn/sizes.h"

namespace danwa {
namespace {

constexpr const char* syntax_architecture = "syntax-coref";
constexpr int syntax_architecture_version = 1;

}  // namespace

SyntaxSettings SyntaxSettings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, syntax_architecture, syntax_architecture_version, place);
  const auto required = [&](const std::string& kind) { return nn::required_labels(manifest, kind, place); };
  SyntaxSettings settings{manifest.encoder,
                          nn::sizes_in<syntax::Sizes>(manifest, syntax::size_fields, place),
                          {},
                          nn::labels_of_kind(manifest, "entity")};
  for (std::size_t i = 0; i < syntax::tag_columns.size(); ++i) {
    settings.labels.tags[i] = required(syntax::tag_columns[i].first);
  }
  settings.labels.relations = required("relation");
  for (const std::string& label : required("lemma")) {
    const auto rule = LemmaRule::labelled(label);
    nn::require_rule(rule.has_value(), place, "a lemma's rule must start with lower, same or capital");
    settings.labels.lemma_rules.push_back(*rule);
  }
  return settings;
}

void SyntaxSettings::describe(Manifest& manifest) const {
  nn::describe_network(manifest, syntax_architecture, syntax_architecture_version, sizes,
                       syntax::size_fields);
  manifest.encoder = encoder;
  for (std::size_t i = 0; i < syntax::tag_columns.size(); ++i)
    nn::add_labels(manifest, syntax::tag_columns[i].first, labels.tags[i]);
  nn::add_labels(manifest, "relation", labels.relations);
  nn::add_labels(manifest, "entity", entity_types);
  for (const LemmaRule& rule : labels.lemma_rules) manifest.labels.push_back("lemma:" + rule.label());
}

SyntaxNetwork::SyntaxNetwork(SyntaxSettings given, const SpecialTokens& special, nn::Weights& weights)
    : settings(std::move(given)),
      backend(weights.backend()),
      encoder(settings.encoder, special, "text", weights),
      splitter(settings.encoder.width, settings.sizes, weights),
      words(settings.encoder.width, settings.sizes, weights),
      tagger(settings.encoder.width, settings.sizes, settings.labels, weights),
      attacher(settings.encoder.width, settings.sizes, settings.labels, weights) {
  if (settings.entity_types.empty()) return;
  const int width = settings.encoder.width;
  const syntax::Sizes& sizes = settings.sizes;
  coreference = {{width, sizes.hidden, sizes.narrow, static_cast<int>(settings.entity_types.size()), weights},
                 {width, sizes.hidden, sizes.narrow, weights}};
}

}  // namespace danwa
