#include "formats/treebank/source.h"
#include "nn/sizes.h"
#include "tasks/drs/network.h"

namespace danwa::drs {

Network::Settings Network::Settings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, architecture, 1, place);
  Settings settings{manifest.encoder, nn::sizes_in<Sizes>(manifest, size_fields, place),
                    static_cast<Positions>(nn::chosen_label(manifest, "positions", position_names, place)),
                    nn::required_labels(manifest, "token", place),
                    nn::required_labels(manifest, "tag", place)};
  nn::require_rule(settings.sizes.word % 32 == 0 && settings.sizes.hidden % 64 == 0, place,
                   R"(the size "word" must be a multiple of 32, and "hidden" of 64)");
  for (const std::string& label : nn::required_labels(manifest, "lemma", place)) {
    const std::optional<LemmaRule> rule = LemmaRule::labelled(label);
    nn::require_rule(rule.has_value(), place, "each label that starts with lemma: must be a rule");
    settings.rules.push_back(rule.value_or(LemmaRule()));
  }
  for (const std::string& label : nn::labels_of_kind(manifest, "value")) {
    std::string_view rest = label;
    const std::string role(treebank::take_until(rest, '\t'));
    const std::string word(treebank::take_until(rest, '\t'));
    settings.values[{role, word}] = rest;
  }
  return settings;
}

void Network::Settings::describe(Manifest& manifest) const {
  nn::describe_network(manifest, architecture, 1, sizes, size_fields);
  nn::add_labels(manifest, "positions", {position_names[static_cast<int>(positions)]});
  nn::add_labels(manifest, "token", tokens);
  nn::add_labels(manifest, "tag", tags);
  for (const LemmaRule& rule : rules) nn::add_labels(manifest, "lemma", {rule.label()});
  for (const auto& [key, value] : values)
    nn::add_labels(manifest, "value", {fmt::format("{}\t{}\t{}", key.first, key.second, value)});
}

}  // namespace danwa::drs
