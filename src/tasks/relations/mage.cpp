#include "tasks/relations/mage.h"

#include "nn/cpu/kernels.h"
#include "nn/sizes.h"

namespace danwa::relations {
namespace {

constexpr float mage_dropout = 0.3F;

}  // namespace

Mage::Settings Mage::Settings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, architecture, 1, place);
  const int neighbours = manifest.sizes.contains("neighbours") ? manifest.sizes.at("neighbours") : 0;
  return {nn::sizes_in<Sizes>(manifest, size_fields, place),
          static_cast<Recurrence>(nn::chosen_label(manifest, "recurrence", recurrence_names, place)),
          std::max(0, neighbours),
          nn::required_labels(manifest, "sense", place),
          nn::labels_of_kind(manifest, "edge"),
          nn::required_labels(manifest, "word", place)};
}

void Mage::Settings::describe(Manifest& manifest) const {
  nn::describe_network(manifest, architecture, 1, sizes, size_fields);
  if (neighbours > 0) manifest.sizes["neighbours"] = neighbours;
  nn::add_labels(manifest, "recurrence", {recurrence_names[static_cast<int>(recurrence)]});
  nn::add_labels(manifest, "sense", senses);
  nn::add_labels(manifest, "edge", labels);
  nn::add_labels(manifest, "word", words);
}

bool Mage::Settings::has_coreference() const { return std::ranges::count(labels, coreference_label) > 0; }

Mage::Mage(Settings given, nn::Weights& weights)
    : settings(std::move(given)),
      backend_(weights.backend()),
      vectors_(nn::embedding(weights, word_vectors_name, 1 + static_cast<int>(settings.words.size()),
                             settings.sizes.vector)),
      markers_(nn::embedding(weights, "markers", 4, settings.sizes.vector)) {
  const Sizes& sizes = settings.sizes;
  // What fills the state up to whole vectors has no memory.
  const int width = nn::cpu::round_up(sizes.hidden + sizes.part * static_cast<int>(settings.labels.size()));
  const int count = std::array{1, 2, 0}[static_cast<int>(settings.recurrence)];
  for (int i = 0; i < count; ++i) {
    const std::string name = i == 0 ? "forward" : "backward";
    directions_.push_back({{weights, name + ".input", sizes.vector, 3 * width},
                           weights.get({name + ".recurrent", nn::Use::row, width, 3 * width, 0,
                                        nn::starting_deviation(sizes.hidden)})});
  }
  if (count == 0) hidden_.emplace(weights, "hidden", 2 * sizes.vector, sizes.hidden);
  output_.emplace(weights, "output", count == 0 ? sizes.hidden : 2 * count * width,
                  static_cast<int>(settings.senses.size()));
}

nn::Tensor Mage::operator()(std::span<const WordGraph* const> graphs) const {
  const nn::Backend& ops = backend_;
  std::array terms = {nn::Gather{vectors_, {}}, nn::Gather{markers_, {}}};
  std::vector<int> bounds = {0};
  std::vector<int> arguments = {0};
  for (const WordGraph* graph : graphs) {
    const int size = static_cast<int>(graph->words.size());
    const std::array places = {0, graph->second - 1, graph->second, size - 1};
    for (int word = 0; word < size; ++word) {
      const auto marker = static_cast<int>(std::ranges::find(places, word) - places.begin());
      terms[0].rows.push_back(graph->words[word]);
      terms[1].rows.push_back(marker % 4);
      terms[1].factors.push_back(marker < 4 ? 1 : 0);
    }
    arguments.insert(arguments.end(), {bounds.back() + graph->second, bounds.back() + size});
    bounds.push_back(arguments.back());
  }
  const nn::Tensor words = ops.dropout(ops.gather_sum(terms), mage_dropout);

  std::vector<nn::Tensor> states;
  for (const Direction& direction : directions_) {
    const bool backward = !states.empty();
    std::vector<nn::Link> links;
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      for (const auto [from, to, label] : graphs[i]->nearest(backward)) {
        const int column = settings.sizes.hidden + label * settings.sizes.part;
        links.push_back({bounds[i] + from, bounds[i] + to, {column, column + settings.sizes.part}});
      }
    }
    states.push_back(ops.gru(direction.input(words), direction.recurrent, settings.sizes.hidden,
                             nn::Steps(bounds, backward), links));
  }
  const nn::Tensor sums = ops.segment_sum(states.empty() ? words : ops.join_columns(states), arguments);
  // A constant factor, which leaves what the sums can express alone, but keeps the first scores small.
  std::array sides = {nn::Gather{sums, {}, 0.1F}, nn::Gather{sums, {}, 0.1F}};
  for (int row = 0; row < sums.rows; ++row) sides[row % 2].rows.push_back(row);
  const nn::Tensor both =
      ops.join_columns(std::array{ops.gather_sum({&sides.front(), 1}), ops.gather_sum({&sides.back(), 1})});
  return (*output_)(ops.dropout(hidden_ ? (*hidden_)(both, nn::Activation::tanh) : both, mage_dropout));
}

}  // namespace danwa::relations
