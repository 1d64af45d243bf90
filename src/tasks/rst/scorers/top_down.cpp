#include "tasks/rst/scorers/top_down.h"

#include "base/characters.h"
#include "doc/prose.h"
#include "nn/sizes.h"

namespace danwa::rst {
namespace {

constexpr float top_down_dropout = 0.4F;

}  // namespace

TopDown::Settings TopDown::Settings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, architecture, 1, place);
  const auto sizes = nn::sizes_in<Sizes>(manifest, size_fields, place);
  nn::require_rule(sizes.hidden % 16 == 0, place, R"(the size "hidden" must be a multiple of 16)");
  nn::require_rule(sizes.models <= sizes.levels && sizes.levels <= 3, place,
                   R"(the size "levels" must be from "models" to 3)");
  return {manifest.encoder, sizes, Labels::from(manifest, place), nn::labels_of_kind(manifest, "word")};
}

void TopDown::Settings::describe(Manifest& manifest) const {
  nn::describe_network(manifest, architecture, 1, sizes, size_fields);
  labels.add_to(manifest);
  nn::add_labels(manifest, "word", words);
}

TopDown::TopDown(Settings given, const SpecialTokens& special, nn::Weights& weights)
    : settings(std::move(given)),
      encoder(settings.encoder, special, "text", weights),
      backend_(weights.backend()) {
  int inputs = settings.encoder.width;
  if (const int count = static_cast<int>(settings.words.size()); count > 0) {
    vectors_ = nn::embedding(weights, vectors_name, 1 + count, settings.sizes.vector);
    inputs += settings.sizes.vector;
    for (int i = 0; i < count; ++i) rows_.emplace(settings.words[i], 1 + i);
  }
  const int half = settings.sizes.hidden;
  const int width = 2 * half;
  for (int level = 0; level < settings.sizes.models; ++level) {
    const std::string name = fmt::format("level.{}.", level);
    models_.push_back(
        {{weights, name + "words", inputs, half},
         {weights, name + "gate", width, width},
         {weights, name + "gate_context", 2 * width, width, false},
         {weights, name + "units", width, half},
         {weights, name + "left", width, width},
         {weights, name + "right", width, width},
         {weights, name + "form", width, width},
         {weights, name + "split", 2 * width, 1},
         {weights, name + "nuclearity_hidden", 4 * width, width},
         {weights, name + "nuclearity", width, nuclearity_count},
         {weights, name + "relation_hidden", 4 * width, width},
         {weights, name + "relation", width, static_cast<int>(settings.labels.relations.size())}});
  }
}

// Equation 3.1, with the pretrained encoder in ELMo's place.
nn::Tensor TopDown::word_vectors(const EduText& text, const nn::Tensor& states,
                                 std::vector<int>& edu_bounds) const {
  const std::vector<int> bounds = word_bounds(*text.document, text.tokens);
  for (const int token : text.bounds)
    edu_bounds.push_back(static_cast<int>(std::ranges::lower_bound(bounds, token) - bounds.begin()));
  nn::Tensor contextual = backend_.segment_mean(states, bounds);
  if (!vectors_) return contextual;
  std::vector<int> rows;
  for (std::size_t i = 1; i < bounds.size(); ++i) {
    const std::size_t end =
        i + 1 < bounds.size() ? text.tokens[bounds[i]].start : text.document->edus.back().end;
    const std::string word = prose(*text.document, {text.tokens[bounds[i - 1]].start, end});
    auto found = rows_.find(word);
    if (found == rows_.end()) found = rows_.find(lower_case(word));
    rows.push_back(found == rows_.end() ? 0 : found->second);
  }
  return backend_.join_columns(std::array{backend_.gather(vectors_, std::move(rows)), contextual});
}

// Equations 3.2 to 3.8: a BiLSTM, the selective gate and the mean.
nn::Tensor TopDown::unit_vectors(const LevelModel& model, const nn::Tensor& words,
                                 std::span<const int> bounds) const {
  const nn::Backend& ops = backend_;
  const nn::Tensor states = model.words(ops.dropout(words, top_down_dropout), bounds);
  const auto [first, last] = ends_of(bounds);
  const nn::Tensor context =
      model.gate_context(ops.join_columns(std::array{ops.gather(states, first), ops.gather(states, last)}));
  const nn::Tensor gate =
      model.gate(states, nn::Activation::sigmoid, ops.gather(context, nn::owners(bounds)));
  return ops.segment_mean(ops.multiply(states, gate), bounds);
}

TopDown::Reading TopDown::read(const EduText& text, const nn::Tensor& states) const {
  const nn::Backend& ops = backend_;
  const int half = settings.sizes.hidden;
  std::vector<int> edu_bounds;
  const nn::Tensor words = word_vectors(text, states, edu_bounds);
  Reading reading{{}, text.levels};
  for (int level = 0; level < std::ssize(models_); ++level) {
    Spans& spans = reading.spans.emplace_back();
    const Level above = level + 1 < std::ssize(models_) ? static_cast<Level>(level + 1) : Level::edge;
    std::vector<int> unit_bounds;
    for (int boundary = 0; boundary <= text.edus(); ++boundary) {
      spans.units.push_back(static_cast<int>(unit_bounds.size()));
      if (text.levels[boundary] >= above) spans.bounds.push_back(spans.units.back());
      if (text.levels[boundary] >= static_cast<Level>(level)) unit_bounds.push_back(edu_bounds[boundary]);
    }
    spans.sequences = nn::owners(spans.bounds);
    const nn::Tensor units = models_[level].units(
        ops.dropout(unit_vectors(models_[level], words, unit_bounds), top_down_dropout), spans.bounds);
    // A post has the forward state before it and minus the backward one after it, or zero at a sequence's
    // end.
    nn::Gather before{ops.columns(units, 0, half), {}};
    nn::Gather after{ops.columns(units, half, half), {}, -1};
    for (std::size_t i = 1; i < spans.bounds.size(); ++i) {
      for (int post = spans.bounds[i - 1]; post <= spans.bounds[i]; ++post) {
        before.rows.push_back(std::max(post - 1, 0));
        before.factors.push_back(post > spans.bounds[i - 1] ? 1 : 0);
        after.rows.push_back(std::min(post, units.rows - 1));
        after.factors.push_back(post < spans.bounds[i] ? 1 : 0);
      }
    }
    spans.posts = ops.join_columns(std::array{ops.gather_sum({&before, 1}), ops.gather_sum({&after, 1})});
  }
  return reading;
}

nn::Tensor TopDown::by_level(const Reading& reading, std::span<const Split> splits, int sides,
                             const std::function<nn::Tensor(const LevelModel&, const Sides&)>& score) const {
  const int top = static_cast<int>(models_.size()) - 1;
  std::vector<nn::Tensor> parts;
  std::vector<int> places(splits.size());
  for (int level = 0, done = 0; level <= top; ++level) {
    const Spans& spans = reading.spans[level];
    std::array<std::vector<int>, 5>
        posts;  // The sequence's start, the split's three, and the sequence's end.
    for (std::size_t i = 0; i < splits.size(); ++i) {
      const auto [start, cut, end] = splits[i];
      if (std::min(static_cast<int>(reading.levels[cut]), top) != level) continue;
      places[i] = done++;
      const int sequence = spans.sequences[spans.units[cut]];
      const std::array units = {spans.bounds[sequence], spans.units[start], spans.units[cut],
                                spans.units[end], spans.bounds[sequence + 1]};
      for (std::size_t k = 0; k < posts.size(); ++k) posts[k].push_back(units[k] + sequence);
    }
    if (posts[0].empty()) continue;
    Sides vectors;
    for (int side = 0; side < sides; ++side) {
      const int from = std::array{1, 2, 0, 3}[side];
      vectors[side] =
          backend_.dropout(backend_.gather_sum(std::array{nn::Gather{spans.posts, posts[from + 1]},
                                                          nn::Gather{spans.posts, posts[from], -1}}),
                           top_down_dropout);
    }
    parts.push_back(score(models_[level], vectors));
  }
  return backend_.gather(backend_.join_rows(parts), std::move(places));
}

// Equations 3.12 to 3.14. The bias of `form` is v_r, and the second half of `split` is v_l.
nn::Tensor TopDown::structure(const Reading& reading, std::span<const Split> splits) const {
  return by_level(reading, splits, 2, [&](const LevelModel& model, const Sides& sides) {
    const nn::Tensor left = model.left(sides[0], nn::Activation::relu);
    const nn::Tensor right = model.right(sides[1], nn::Activation::relu);
    return model.split(backend_.join_columns(std::array{backend_.multiply(model.form(left), right), left}));
  });
}

// Equation 3.16.
LabelScores TopDown::labels(const Reading& reading, std::span<const Split> splits) const {
  const nn::Tensor both = by_level(reading, splits, 4, [&](const LevelModel& model, const Sides& sides) {
    const nn::Tensor x = backend_.join_columns(sides);
    return backend_.join_columns(
        std::array{model.nuclearity(model.nuclearity_hidden(x, nn::Activation::relu)),
                   model.relation(model.relation_hidden(x, nn::Activation::relu))});
  });
  return {backend_.columns(both, 0, nuclearity_count),
          backend_.columns(both, nuclearity_count, both.columns - nuclearity_count)};
}

}  // namespace danwa::rst
