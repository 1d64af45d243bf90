#include "tasks/rst/scorers/stack_network.h"

#include "nn/sizes.h"

namespace danwa::rst {
namespace {

constexpr int organisation_width = 128;

}  // namespace

StackNetwork::Settings StackNetwork::Settings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, architecture, 1, place);
  return {manifest.encoder, nn::sizes_in<Sizes>(manifest, size_fields, place), Labels::from(manifest, place)};
}

void StackNetwork::Settings::describe(Manifest& manifest) const {
  nn::describe_network(manifest, architecture, 1, sizes, size_fields);
  labels.add_to(manifest);
}

StackNetwork::StackNetwork(Settings given, const SpecialTokens& special, nn::Weights& weights)
    : settings(std::move(given)),
      encoder(settings.encoder, special, "text", weights),
      backend_(weights.backend()),
      organisation_(nn::embedding(weights, "organisation",
                                  Organisation::feature_count * Organisation::value_count, organisation_width,
                                  0.3F)),
      action_(classifier(weights, "action", 1)),
      nuclearity_(classifier(weights, "nuclearity", nuclearity_count)),
      relation_(classifier(weights, "relation", static_cast<int>(settings.labels.relations.size()))) {}

StackNetwork::Classifier StackNetwork::classifier(nn::Weights& weights, const std::string& name,
                                                  int outputs) const {
  return {{weights, name + "_hidden", 3 * settings.encoder.width + organisation_width, settings.sizes.hidden},
          {weights, name, settings.sizes.hidden, outputs}};
}

StackNetwork::Reading StackNetwork::read(const EduText& text, const nn::Tensor& states) const {
  const auto [first, last] = ends_of(text.bounds);
  return {backend_.gather(states, first), backend_.gather(states, last), Organisation(text.levels)};
}

nn::Tensor StackNetwork::features(const Reading& reading, std::span<const Split> states) const {
  // A span is the mean of the tokens at its ends. An empty queue is zero.
  std::array<std::array<nn::Gather, 2>, 3> spans;
  spans.fill({{{reading.first, {}, 0.5F}, {reading.last, {}, 0.5F}}});
  std::vector<nn::Gather> organisation(Organisation::feature_count, {organisation_, {}});
  for (const Split& state : states) {
    const std::array bounds = {state.start, state.cut, state.end, state.end + 1};
    for (std::size_t item = 0; item < spans.size(); ++item) {
      const bool present = bounds[item] < reading.first.rows;
      for (int end = 0; end < 2; ++end) {
        spans[item][end].rows.push_back(present ? bounds[item + end] - end : 0);
        spans[item][end].factors.push_back(present ? 1 : 0);
      }
    }
    const auto values = reading.organisation.features(state);
    for (int i = 0; i < std::ssize(values); ++i)
      organisation[i].rows.push_back(i * Organisation::value_count + values[i]);
  }
  const nn::Backend& ops = backend_;
  return ops.dropout(ops.join_columns(std::array{ops.gather_sum(spans[0]), ops.gather_sum(spans[1]),
                                                 ops.gather_sum(spans[2]), ops.gather_sum(organisation)}),
                     head_dropout);
}

nn::Tensor StackNetwork::structure(const Reading& reading, std::span<const Split> states) const {
  return action_.output(action_.hidden(features(reading, states)));
}

LabelScores StackNetwork::labels(const Reading& reading, std::span<const Split> states) const {
  const nn::Tensor x = features(reading, states);
  return {nuclearity_.output(nuclearity_.hidden(x)), relation_.output(relation_.hidden(x))};
}

}  // namespace danwa::rst
