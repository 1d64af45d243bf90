#include "tasks/relations/network.h"

#include "nn/buckets.h"
#include "nn/sizes.h"

namespace danwa::relations {
namespace {

constexpr float state_dropout = 0.15F;
constexpr int level_count = 3;  // Of a boundary: between units, sentences or paragraphs.
constexpr int cue_width = 64;
constexpr int product_width = 64;

int level_before(const Text& text, int unit) {
  if (unit == 0 || unit == text.units() || text.paragraphs[unit - 1] != text.paragraphs[unit]) return 2;
  return text.sentences[unit - 1] != text.sentences[unit] ? 1 : 0;
}

int levels_around(const Text& text, int unit) {
  return level_count * level_before(text, unit) + level_before(text, unit + 1);
}

}  // namespace

Network::Settings Network::Settings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, architecture, 1, place);
  const auto sizes = nn::sizes_in<Sizes>(manifest, size_fields, place);
  nn::require_rule(sizes.unit % 32 == 0, place, R"(the size "unit" must be a multiple of 32)");
  return {manifest.encoder, sizes, nn::required_labels(manifest, "sense", place),
          nn::labels_of_kind(manifest, "type"), nn::labels_of_kind(manifest, "link")};
}

void Network::Settings::describe(Manifest& manifest) const {
  nn::describe_network(manifest, architecture, 1, sizes, size_fields);
  nn::add_labels(manifest, "sense", senses);
  nn::add_labels(manifest, "type", types);
  nn::add_labels(manifest, "link", links);
}

int Network::Settings::number_of(const std::string& type) const {
  const auto found = std::ranges::find(types, type);
  return found == types.end() ? 0 : 1 + static_cast<int>(found - types.begin());
}

nn::Range Network::Stretch::around(int row) const {
  const int unit = text.unit_of(first_token() + row);
  return {std::max(units.start, unit - argument_reach), std::min(units.end, unit + argument_reach + 1)};
}

Network::Network(Settings given, const SpecialTokens& special, nn::Weights& weights)
    : settings(std::move(given)),
      encoder(settings.encoder, special, "text", weights),
      backend_(weights.backend()),
      tag_hidden_(weights, "tags.hidden", settings.encoder.width, settings.sizes.hidden),
      tag_(weights, "tags.output", settings.sizes.hidden, tag_count),
      unit_(weights, "units.input", 3 * settings.encoder.width, settings.sizes.unit),
      levels_(nn::embedding(weights, "units.levels", level_count * level_count, settings.sizes.unit)),
      units_(weights, "units.lstm", settings.sizes.unit, settings.sizes.unit / 2),
      connective_(weights, "units.connective", settings.encoder.width, settings.sizes.unit),
      pointers_(weights, "units.pointers",
                {settings.sizes.unit, product_width, settings.sizes.hidden,
                 (4 + level_count * level_count) * nn::offset_bucket_count, pointer_count}),
      argument_(weights, "pairs.argument", 3 * settings.encoder.width, settings.sizes.unit),
      cue_hidden_(weights, "pairs.cue_hidden", settings.encoder.width, cue_width),
      cue_places_(nn::embedding(weights, "pairs.cue_places", 3 * nn::bucket_count, cue_width, 1)),
      cue_score_(weights, "pairs.cue_score", cue_width, 1),
      pair_(weights, "pairs.pair", 3 * settings.sizes.unit + settings.encoder.width, settings.sizes.unit),
      kinds_(nn::embedding(weights, "pairs.kinds", 4, settings.sizes.unit)),
      types_(nn::embedding(weights, "senses.types", 1 + static_cast<int>(settings.types.size()),
                           settings.sizes.hidden, 0.5F)),
      sense_hidden_(weights, "senses.hidden", settings.sizes.unit, settings.sizes.hidden),
      sense_(weights, "senses.output", settings.sizes.hidden, static_cast<int>(settings.senses.size())),
      link_hidden_(weights, "links.hidden", settings.sizes.unit, settings.sizes.hidden),
      link_(weights, "links.output", settings.sizes.hidden, 1 + static_cast<int>(settings.links.size())) {}

nn::Tensor Network::pooled(const nn::Tensor& states, std::span<const std::vector<nn::Range>> lists) const {
  std::vector<int> rows;
  std::vector<int> bounds = {0};
  std::vector<int> first;
  std::vector<int> last;
  for (const std::vector<nn::Range>& ranges : lists) {
    for (const nn::Range range : ranges) {
      for (int row = range.start; row < range.end; ++row) rows.push_back(row);
    }
    bounds.push_back(static_cast<int>(rows.size()));
    first.push_back(ranges.front().start);
    last.push_back(ranges.back().end - 1);
  }
  const nn::Backend& ops = backend_;
  return ops.dropout(
      ops.join_columns(std::array{ops.gather(states, std::move(first)), ops.gather(states, std::move(last)),
                                  ops.segment_mean(ops.gather(states, std::move(rows)), bounds)}),
      state_dropout);
}

nn::Tensor Network::tags(const Stretch& stretch, nn::Range words) const {
  std::vector<int> rows = nn::indices(words.start, words.end);
  for (int& row : rows) row = stretch.text.words[row] - stretch.first_token();
  return tag_(tag_hidden_(backend_.gather(stretch.states, std::move(rows))));
}

nn::Tensor Network::pointers(const Stretch& stretch,
                             std::span<const std::vector<nn::Range>> connectives) const {
  const nn::Backend& ops = backend_;
  const Text& text = stretch.text;
  const int first = stretch.first_token();
  std::vector<std::vector<nn::Range>> units;
  std::vector<int> levels;
  for (int unit = stretch.units.start; unit < stretch.units.end; ++unit) {
    units.push_back({{text.bounds[unit] - first, text.bounds[unit + 1] - first}});
    levels.push_back(levels_around(text, unit));
  }
  const nn::Tensor alone =
      unit_(pooled(stretch.states, units), nn::Activation::none, ops.gather(levels_, levels));
  const nn::Tensor vectors = ops.add(alone, units_(alone, std::array{0, alone.rows}));

  std::vector<int> starts;
  std::vector<int> homes;
  nn::Pairs pairs;
  std::array<std::vector<int>, 4> features;
  for (const std::vector<nn::Range>& connective : connectives) {
    const int home = text.unit_of(first + connective[0].start);
    const bool opens = text.bounds[home] == first + connective[0].start;
    const nn::Range around = stretch.around(connective[0].start);
    for (int unit = around.start; unit < around.end; ++unit) {
      pairs.add(vectors.rows + static_cast<int>(starts.size()), unit - stretch.units.start);
      const auto feature = [](int kind, int offset) {
        return kind * nn::offset_bucket_count + nn::offset_bucket(offset);
      };
      features[0].push_back(feature(opens ? 0 : 1, unit - home));
      features[1].push_back(feature(2, text.paragraphs[unit] - text.paragraphs[home]));
      features[2].push_back(feature(3, text.sentences[unit] - text.sentences[home]));
      features[3].push_back(
          feature(4 + levels[unit - stretch.units.start], text.sentences[unit] - text.sentences[home]));
    }
    starts.push_back(connective[0].start);
    homes.push_back(home - stretch.units.start);
  }
  const nn::Tensor asking =
      connective_(ops.dropout(ops.gather(stretch.states, std::move(starts)), state_dropout),
                  nn::Activation::none, ops.gather(vectors, std::move(homes)));
  return pointers_(ops.join_rows(std::array{vectors, asking}), pairs, features);
}

Network::PairStates Network::read(const nn::Tensor& states, std::span<const Pair> pairs) const {
  const nn::Backend& ops = backend_;
  PairStates read{{}, {}, {}, {0}};
  std::vector<int> places;
  std::vector<int> kinds;
  std::array<std::vector<std::vector<nn::Range>>, 2> arguments;
  const auto offer = [&](const std::vector<nn::Range>& ranges, int part) {
    for (const nn::Range range : ranges) {
      for (int row = range.start; row < range.end; ++row) {
        read.cue_rows.push_back(row);
        places.push_back(part * nn::bucket_count + nn::length_bucket(std::abs(row - ranges[0].start)));
      }
    }
  };
  for (const Pair& pair : pairs) {
    offer(pair.connective, 2);
    for (int side = 0; side < 2; ++side) {
      if (pair.connective.empty()) offer(pair.arguments[side], side);
      arguments[side].push_back(pair.arguments[side]);
    }
    read.cue_bounds.push_back(static_cast<int>(read.cue_rows.size()));
    kinds.push_back((pair.connective.empty() ? 0 : 2) +
                    (pair.arguments[0][0].start < pair.arguments[1][0].start ? 0 : 1));
  }
  const nn::Tensor offered = ops.gather(states, read.cue_rows);
  read.cue_scores =
      cue_score_(cue_hidden_(offered, nn::Activation::gelu, ops.gather(cue_places_, std::move(places))));
  const nn::Tensor cue = ops.segment_sum(
      ops.multiply(offered, ops.segment_softmax(read.cue_scores, read.cue_bounds)), read.cue_bounds);
  const nn::Tensor one = argument_(pooled(states, arguments[0]));
  const nn::Tensor two = argument_(pooled(states, arguments[1]));
  read.sums =
      pair_(ops.join_columns(std::array{one, two, ops.multiply(one, two), ops.dropout(cue, state_dropout)}),
            nn::Activation::none, ops.gather(kinds_, std::move(kinds)));
  return read;
}

nn::Tensor Network::senses(const PairStates& pairs, std::vector<int> rows, std::vector<int> types) const {
  return sense_(
      sense_hidden_(backend_.gather(pairs.sums, std::move(rows)), backend_.gather(types_, std::move(types))));
}

nn::Tensor Network::links(const PairStates& pairs, std::vector<int> rows) const {
  return link_(link_hidden_(backend_.gather(pairs.sums, std::move(rows))));
}

}  // namespace danwa::relations
