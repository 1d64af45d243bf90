#include "tasks/rst/scorers/svm.h"

#include "nn/pairs.h"
#include "nn/sizes.h"
#include "tasks/rst/scorers/svm_features.h"

namespace danwa::rst {
namespace {

constexpr float ruled_out_score = -1e4F;

}  // namespace

Svm::Settings Svm::Settings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, architecture, 1, place);
  const int bits = manifest.sizes.contains("bits") ? manifest.sizes.at("bits") : 0;
  nn::require_rule(bits >= 4 && bits <= 24, place, R"(the size "bits" must be from 4 to 24)");
  return {bits, Labels::from(manifest, place)};
}

void Svm::Settings::describe(Manifest& manifest) const {
  nn::describe_network(manifest, architecture, 1, *this, std::array{std::pair("bits", &Settings::bits)});
  labels.add_to(manifest);
}

nn::Parameter Svm::Settings::actions() const { return {"actions", nn::Use::table, 1 << bits, shift + 1}; }

nn::Parameter Svm::Settings::relations(int classifier) const {
  return {fmt::format("relations.{}", classifier), nn::Use::table, 1 << bits,
          static_cast<int>(labels.relations.size())};
}

Svm::Svm(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
    : backend_(std::move(backend)), settings_(Settings::from(bundle.manifest, bundle.place)) {
  traits = {.search = Search::shift_reduce,
            .labels = settings_.labels,
            .needs_words = true,
            .has_probabilities = false};
  nn::StoredWeights weights(*backend_, bundle.weights, bundle.place);
  actions_ = weights.get(settings_.actions());
  for (int i = 0; i < relation_classifiers; ++i) relations_.push_back(weights.get(settings_.relations(i)));
}

std::vector<float> Svm::scores(const nn::Tensor& table, std::vector<int> features) const {
  const std::array bounds = {0, static_cast<int>(features.size())};
  return backend_->values(backend_->segment_sum(backend_->gather(table, std::move(features)), bounds));
}

TreeScorer Svm::read(const Document& document, Threads& /*threads*/) const {
  const auto features = std::make_shared<SvmFeatures>(document, settings_.bits);
  const auto structure = [this, features](std::span<const Split> states) {
    std::vector<float> found = scores(actions_, features->of_state(states[0]));
    for (int i = 0; i < nuclearity_count; ++i) {
      if (std::ranges::count(traits.labels.all, static_cast<Nuclearity>(i), &Label::nuclearity) == 0)
        found[i] = ruled_out_score;
    }
    const int best = nn::best_of(std::span(found).first(nuclearity_count));
    features->join(states[0], static_cast<Nuclearity>(best));
    return std::vector{found[best] - found[shift]};
  };
  const auto labels = [this, features](std::span<const Split> nodes) {
    std::vector<float> nuclearities(nodes.size() * nuclearity_count, ruled_out_score);
    std::vector<float> relations;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      nuclearities[i * nuclearity_count + static_cast<int>(features->nuclearity_of(nodes[i]))] = 0;
      std::ranges::copy(scores(relations_[features->classifier_of(nodes[i])], features->of_node(nodes[i])),
                        std::back_inserter(relations));
    }
    return traits.labels.probabilities(nuclearities, relations);
  };
  return {structure, labels};
}

}  // namespace danwa::rst
