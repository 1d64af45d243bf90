#include <set>

#include "doc/pairs.h"
#include "doc/relations.h"
#include "metrics/relation_scores.h"
#include "nn/cpu/backend.h"
#include "tasks/relations/network.h"
#include "train/relation_data.h"
#include "train/relation_objectives.h"

namespace danwa::train {
namespace {

using relations::Network;
using relations::Text;

/// The type of the relation, other than an explicit one, that joins the sentences on the two sides of a
/// unit's start.
std::string link_at(const Text& text, int unit) {
  const auto sentence_of = [&](std::size_t byte) {
    return text.sentences[text.unit_of(nn::tokens_in(text.tokens, {byte, byte + 1}).start)];
  };
  for (const DiscourseRelation& relation : text.document->relations) {
    if (relation.type == explicit_type || relation.type.empty()) continue;
    const auto lies_in = [&](const std::vector<Span>& argument, int sentence) {
      return sentence_of(argument.front().start) == sentence &&
             sentence_of(argument.back().end - 1) == sentence;
    };
    // The words of an alternative lexicalisation are not looked for.
    if (lies_in(relation.arg1, text.sentences[unit - 1]) && lies_in(relation.arg2, text.sentences[unit]))
      return relation.type.starts_with("AltLex") ? implicit_type : relation.type;
  }
  return {};
}

/// The pairs of one step, and what should be said of them.
struct PairLesson {
  std::vector<relations::Pair> pairs;
  std::vector<std::vector<nn::Range>> cues;  ///< The connective of each pair that is not told it.
  std::vector<int> sense_rows;
  std::vector<int> types;
  Choices senses;
  std::vector<int> link_rows;
  Choices links;

  void add_losses(const Network& network, const nn::Tensor& states, const nn::TorchBackend& backend,
                  float weight, std::vector<nn::Tensor>& losses) const {
    if (pairs.empty()) return;
    const Network::PairStates read = network.read(states, pairs);
    if (!sense_rows.empty()) losses.push_back(senses.loss(backend, network.senses(read, sense_rows, types)));
    if (!link_rows.empty()) losses.push_back(links.loss(backend, network.links(read, link_rows)));
    Choices attention{read.cue_bounds, std::vector<float>(read.cue_rows.size())};
    for (std::size_t pair = 0; pair < cues.size(); ++pair) {
      for (int at = read.cue_bounds[pair]; at < read.cue_bounds[pair + 1]; ++at) {
        for (const nn::Range cue : cues[pair]) {
          if (cue.start <= read.cue_rows[at] && read.cue_rows[at] < cue.end)
            attention.targets[at] = weight / (cue.size() * cues[pair].size());
        }
      }
    }
    losses.push_back(attention.loss(backend, read.cue_scores));
  }
};

class RelationsObjective final : public Objective {
 public:
  explicit RelationsObjective(Recipe& recipe)
      : place_(recipe.place()),
        data_(recipe),
        passage_units_(recipe.whole("training.passage_units", 64, 2)),
        mask_(recipe.number("noise.mask", 0.05, 0, 1)),
        tables_(recipe.number("noise.tables", 0.3, 0, 1)) {
    recipe.sizes(settings_.sizes, Network::size_fields);
  }

  void equip(const Resources& resources) override { segmenter_ = resources.options({}, data_.language()); }

  std::string prepare(Bundle& start) override {
    std::string summary = data_.read(start.manifest);
    tokenizer_ = tokenizer_of(start);
    segment();
    std::set<std::string> types;
    std::set<std::string> links;
    for (const Document& document : data_.train) {
      for (const DiscourseRelation& relation : document.relations) {
        if (!relation.senses.empty() && !relation.type.empty()) types.insert(relation.type);
      }
      const Text& text = texts_.emplace_back(document, *tokenizer_, *segmenter_.budget);
      std::vector<std::string>& own = links_.emplace_back(text.units());
      for (int unit = 0; unit < text.units(); ++unit) {
        if (!text.neighbours_at(unit).empty()) links.insert(own[unit] = link_at(text, unit));
      }
      if (text.units() > 0) links.insert(implicit_type);
      add_passages(static_cast<int>(texts_.size()) - 1);
    }
    links.erase("");
    settings_.senses = data_.senses();
    settings_.types.assign(types.begin(), types.end());
    settings_.links.assign(links.begin(), links.end());
    const Manifest before = start.manifest;
    settings_.describe(start.manifest);
    if (start.manifest.labels != before.labels || start.manifest.sizes != before.sizes) keep_encoder(start);
    settings_ = Network::Settings::from(start.manifest, place_);
    for (const Document& document : data_.dev) {
      for (DiscourseRelation& relation : dev_tables_.emplace_back(pairs_apart(document, true)).relations)
        relation.connective.clear();
    }
    return summary;
  }

  std::string fingerprint() const override { return data_.fingerprint(); }
  int examples() const override { return static_cast<int>(passages_.size()); }
  void build(nn::Weights& weights) override {
    network_ = std::make_unique<Network>(settings_, tokenizer_->special(), weights);
  }

  nn::Tensor loss(int example, const nn::TorchBackend& backend, Random& random) const override {
    const Passage& passage = passages_[example];
    std::vector<nn::Tensor> losses = {backend.constant(std::array{0.0F}, 1)};
    if (passage.units.size() == 0 || random.chance(tables_)) {
      add_table_losses(passage, backend, random, losses);
    } else {
      add_text_losses(passage, backend, random, losses);
    }
    return backend.join_rows(losses);
  }

  Evaluation evaluate(const Bundle& bundle, bool /*brief*/, Threads& threads) const override {
    const auto model = relations::load_model(bundle, nn::make_cpu_backend());
    Evaluation result = RelationData::evaluate(*model, dev_tables_, threads);
    if (!model->finds || data_.dev.empty()) return result;
    std::vector<RelationCounts> counts(data_.dev.size());
    threads.for_each(counts.size(), [&](std::size_t i) {
      Document found = data_.dev[i];
      model->find(found, threads);
      counts[i] = score_relations(data_.dev[i], found);
    });
    const double main = result.main;
    result.summary += "; F1 on given EDUs:";
    for (const auto& [name, measure] : std::span(relation_measures).first(5)) {
      Counts total;
      for (const RelationCounts& document : counts) total += document.*measure;
      result.report(name, std::string("dev.given_edus.") + name, total.f1());
    }
    result.main = main;
    return result;
  }

 private:
  /// Some units of a text and the relations among them, or else some relations of a table.
  struct Passage {
    int document = 0;
    nn::Range units;
    std::vector<int> relations = {};
  };

  /// Of a model with other labels or sizes, only the encoder goes on.
  static void keep_encoder(Bundle& start) {
    Arrays kept;
    for (const auto& [name, array] : start.weights) {
      if (name.starts_with("encoder.") || name.starts_with("text.")) kept[name] = array;
      if (name.starts_with("segmenter.norm") || name.starts_with("segmenter.input_shapes"))
        kept["text" + name.substr(name.find('.'))] = array;
    }
    start.weights = std::move(kept);
  }

  void segment() {
    std::optional<Parser> parser;
    for (std::vector<Document>* split : {&data_.train, &data_.dev}) {
      for (Document& document : *split) {
        if (is_table_of_pairs(document) || (!document.edus.empty() && !document.sentences.empty())) continue;
        if (!parser) parser.emplace(segmenter_);
        parser->segment(document);
      }
    }
  }

  void add_passages(int index) {
    const Text& text = texts_[index];
    const std::vector<DiscourseRelation>& all = text.document->relations;
    for (int i = 0; text.units() == 0 && i < std::ssize(all); ++i) {
      if (i % std::max(1, passage_units_ / 4) == 0) passages_.push_back({index, {}});
      passages_.back().relations.push_back(i);
    }
    const int count = (text.units() + passage_units_ - 1) / passage_units_;
    for (int part = 1, first = 0; part <= count; ++part) {
      const int sentence = text.sentences[text.units() * part / count - 1];
      const auto end =
          static_cast<int>(std::ranges::upper_bound(text.sentences, sentence) - text.sentences.begin());
      if (end == first) continue;
      Passage& passage = passages_.emplace_back(Passage{index, {first, end}});
      const Span whole{text.document->edus[first].start, text.document->edus[end - 1].end};
      for (int i = 0; i < std::ssize(all); ++i) {
        const auto within = [&](auto member) {
          const std::vector<Span>& spans = all[i].*member;
          return spans.empty() || (spans.front().start >= whole.start && spans.back().end <= whole.end);
        };
        if (std::ranges::all_of(relation_parts, within)) passage.relations.push_back(i);
      }
      first = end;
    }
  }

  float weight() const { return 2.0F / passage_units_; }

  nn::Tensor encode(std::vector<Token> tokens, std::span<const nn::Window> windows, Random& random) const {
    for (Token& token : tokens) {
      if (random.chance(mask_)) token.id = tokenizer_->special().mask;
    }
    return network_->encoder.owned(tokens, windows);
  }

  /// With `hidden`, the connective lies in an argument, and the network has to find it there.
  void add_sense_lesson(const DiscourseRelation& relation, relations::Pair pair, bool hidden, float share,
                        Random& random, PairLesson& lesson) const {
    constexpr double untyped = 0.05;
    if (relation.senses.empty()) return;
    lesson.sense_rows.push_back(static_cast<int>(lesson.pairs.size()));
    lesson.types.push_back(random.chance(untyped) ? 0 : settings_.number_of(relation.type));
    data_.add_choice(relation, share * weight(), lesson.senses);
    lesson.cues.push_back(hidden ? std::exchange(pair.connective, {}) : std::vector<nn::Range>());
    lesson.pairs.push_back(std::move(pair));
  }

  void add_table_losses(const Passage& passage, const nn::TorchBackend& backend, Random& random,
                        std::vector<nn::Tensor>& losses) const {
    Document chosen = data_.train[passage.document];
    const std::vector<DiscourseRelation> all = std::exchange(chosen.relations, {});
    for (const int i : passage.relations) {
      // A question's whole answer would take most of a step.
      constexpr std::size_t longest = 1500;
      if (!all[i].senses.empty() && all[i].arg2.back().end - all[i].arg2[0].start < longest)
        chosen.relations.push_back(all[i]);
    }
    if (chosen.relations.empty()) return;
    const Document table = pairs_apart(chosen, true);
    Threads one(1);
    const Text text(table, *tokenizer_, one);
    std::vector<nn::Window> windows;
    for (const auto& own : windows_by_paragraph(text, settings_.sizes.window - 2, settings_.sizes.margin))
      windows.insert(windows.end(), own.begin(), own.end());
    PairLesson lesson;
    for (const DiscourseRelation& relation : table.relations)
      add_sense_lesson(relation, text.pair_of(relation, 0), true, 1, random, lesson);
    lesson.add_losses(*network_, encode(text.tokens, windows, random), backend, weight() / 2, losses);
  }

  void add_text_losses(const Passage& passage, const nn::TorchBackend& backend, Random& random,
                       std::vector<nn::Tensor>& losses) const {
    const Text& text = texts_[passage.document];
    const nn::Range tokens{text.bounds[passage.units.start], text.bounds[passage.units.end]};
    const int limit = settings_.sizes.window - 2;
    const auto windows =
        nn::windows_over(tokens.size(), random.between(2 * limit / 3, limit), settings_.sizes.margin);
    const Network::Stretch stretch{
        text, passage.units,
        encode({&text.tokens[tokens.start], text.tokens.data() + tokens.end}, windows, random)};
    const nn::Range words = text.words_in(tokens);
    losses.push_back(tag_choices(text, words).loss(backend, network_->tags(stretch, words)));
    add_pointer_losses(passage, stretch, backend, losses);

    PairLesson lesson;
    for (const int i : passage.relations) {
      const DiscourseRelation& relation = text.document->relations[i];
      const bool marked = !relation.connective.empty();
      if (relation.type == explicit_type || !marked)
        add_sense_lesson(relation, text.pair_of(relation, tokens.start), false, marked ? 0.5F : 1, random,
                         lesson);
      if (marked)
        add_sense_lesson(relation,
                         text.pair_of(with_connective_inside(*text.document, relation), tokens.start), true,
                         0.5F, random, lesson);
    }
    for (int unit = passage.units.start + 1; unit < passage.units.end; ++unit) {
      const std::vector<nn::Range> sentences = text.neighbours_at(unit);
      if (sentences.empty()) continue;
      const auto rows = [&](nn::Range units) {
        return std::vector<nn::Range>{
            {text.bounds[units.start] - tokens.start, text.bounds[units.end] - tokens.start}};
      };
      const std::string& link = links_[passage.document][unit];
      lesson.link_rows.push_back(static_cast<int>(lesson.pairs.size()));
      lesson.pairs.push_back({{rows(sentences[0]), rows(sentences[1])}});
      lesson.links.add(1 + static_cast<int>(settings_.links.size()),
                       link.empty() ? 0
                                    : 1 + static_cast<int>(std::ranges::find(settings_.links, link) -
                                                           settings_.links.begin()),
                       weight() / 2);
    }
    lesson.add_losses(*network_, stretch.states, backend, weight() / 2, losses);
  }

  Choices tag_choices(const Text& text, nn::Range words) const {
    std::vector<int> tags(text.words.size(), relations::outside);
    for (const DiscourseRelation& relation : text.document->relations) {
      if (relation.type != explicit_type) continue;
      int opening = relations::begins;
      for (const nn::Range rows : text.rows_of(relation.connective, 0)) {
        const nn::Range own = text.words_in(rows);
        for (int word = own.start; word < own.end; ++word)
          tags[word] = word == own.start ? opening : relations::continues;
        opening = relations::resumes;
      }
    }
    Choices choices;
    for (int word = words.start; word < words.end; ++word)
      choices.add(relations::tag_count, tags[word], weight());
    return choices;
  }

  void add_pointer_losses(const Passage& passage, const Network::Stretch& stretch,
                          const nn::TorchBackend& backend, std::vector<nn::Tensor>& losses) const {
    const Text& text = stretch.text;
    std::vector<std::vector<nn::Range>> connectives;
    std::array<Choices, relations::pointer_count> choices;
    for (const int i : passage.relations) {
      const DiscourseRelation& relation = text.document->relations[i];
      if (relation.type != explicit_type || relation.connective.empty()) continue;
      const auto [one, two] = text.pair_of(relation, 0).arguments;
      const std::array ends = {text.unit_of(one.front().start), text.unit_of(one.back().end - 1),
                               text.unit_of(two.front().start), text.unit_of(two.back().end - 1)};
      std::vector<nn::Range> rows = text.rows_of(relation.connective, stretch.first_token());
      const nn::Range around = stretch.around(rows[0].start);
      if (std::ranges::min(ends) < around.start || std::ranges::max(ends) >= around.end) continue;
      connectives.push_back(std::move(rows));
      for (std::size_t k = 0; k < ends.size(); ++k)
        choices[k].add(around.size(), ends[k] - around.start, weight() / 2);
    }
    if (connectives.empty()) return;
    const nn::Tensor scores = network_->pointers(stretch, connectives);
    for (int k = 0; k < relations::pointer_count; ++k)
      losses.push_back(choices[k].loss(backend, backend.columns(scores, k, 1)));
  }

  std::string place_;
  RelationData data_;
  int passage_units_;
  double mask_;
  double tables_;  // The share of the steps whose pairs stand apart, as in a DISRPT table.
  ParserOptions segmenter_;
  Network::Settings settings_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  std::vector<Text> texts_;
  std::vector<std::vector<std::string>> links_;  // By document and unit.
  std::vector<Passage> passages_;
  std::vector<Document> dev_tables_;
  std::unique_ptr<Network> network_;
};

}  // namespace

std::unique_ptr<Objective> make_relations_objective(Recipe& recipe) {
  return std::make_unique<RelationsObjective>(recipe);
}

}  // namespace danwa::train
