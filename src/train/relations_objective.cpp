#include <set>

#include "doc/pairs.h"
#include "doc/relations.h"
#include "metrics/relation_scores.h"
#include "nn/cpu/backend.h"
#include "tasks/relations/network.h"
#include "train/relation_data.h"
#include "train/relation_objectives.h"
#include "train/relations_loss.h"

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
    const RelationPassage& passage = passages_[example];
    const RelationStep step{*network_, settings_, *tokenizer_, data_,
                            backend,   random,    mask_,       2.0F / passage_units_};
    std::vector<nn::Tensor> losses =
        passage.units.size() == 0 || random.chance(tables_)
            ? table_losses(step, passage)
            : text_losses(step, passage, texts_[passage.document], links_[passage.document]);
    losses.insert(losses.begin(), backend.constant(std::array{0.0F}, 1));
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
      RelationPassage& passage = passages_.emplace_back(RelationPassage{index, {first, end}});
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
  std::vector<RelationPassage> passages_;
  std::vector<Document> dev_tables_;
  std::unique_ptr<Network> network_;
};

}  // namespace

std::unique_ptr<Objective> make_relations_objective(Recipe& recipe) {
  return std::make_unique<RelationsObjective>(recipe);
}

}  // namespace danwa::train
