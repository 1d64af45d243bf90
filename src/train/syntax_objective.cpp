#include "train/syntax_objective.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "danwa/error.h"
#include "doc/words.h"
#include "metrics/attachment.h"
#include "metrics/coreference.h"
#include "nn/cpu/backend.h"
#include "pipeline/corpus.h"
#include "pipeline/language.h"
#include "pipeline/syntax_model.h"
#include "train/passages.h"
#include "train/syntax_loss.h"

namespace danwa::train {
namespace {

/// The labels that training documents use.
class LabelInventory {
 public:
  void add(const Document& document) {
    for (const Word& word : document.words) {
      for (std::size_t i = 0; i < tags_.size(); ++i) tags_[i].insert(word.*syntax::tag_columns[i].second);
      if (word.head != no_head) relations_.insert(word.relation);
      if (word.lemma.empty()) continue;
      rules_.insert(LemmaRule::between(casings_of(form_of(document, word)), word.lemma));
    }
    for (const Entity& entity : document.entities) types_.insert(entity.type);
  }

  void give_to(SyntaxSettings& settings) const {
    for (std::size_t i = 0; i < tags_.size(); ++i)
      settings.labels.tags[i].assign(tags_[i].begin(), tags_[i].end());
    settings.labels.lemma_rules.assign(rules_.begin(), rules_.end());
    settings.labels.relations.assign(relations_.begin(), relations_.end());
    settings.entity_types.assign(types_.begin(), types_.end());
  }

 private:
  std::array<std::set<std::string>, syntax::tag_columns.size()> tags_;
  std::set<LemmaRule> rules_ = {{}};  // One rule fits every form.
  std::set<std::string> relations_;
  std::set<std::string> types_;
};

std::string facts_of(const Document& document) {
  std::string facts = document.text;
  for (const Span& sentence : document.sentences) facts += fmt::format(" {}", sentence.start);
  for (const Word& word : document.words) {
    facts += fmt::format(" {} {} {} {} {} {} {}", word.span.start, word.lemma, word.upos, word.xpos,
                         word.features, word.head, word.relation);
  }
  for (const Entity& entity : document.entities) {
    facts += " entity " + entity.type;
    for (const Mention& mention : entity.mentions)
      facts += fmt::format(" {} {}", mention.first, mention.last);
  }
  return facts;
}

class SyntaxObjective final : public Objective {
 public:
  explicit SyntaxObjective(Recipe& recipe)
      : place_(recipe.place()),
        folder_(recipe.required_text("data.corpus")),
        extra_folder_(recipe.text("data.extra")),
        language_(recipe.text("data.language")),
        extra_share_(recipe.number("data.extra_share", 1, 0.01, 1)),
        passage_words_(recipe.whole("training.passage_words", 1600, 1)),
        mask_(recipe.number("noise.mask", 0.08, 0, 1)),
        no_paragraphs_(recipe.number("noise.no_paragraphs", 0.1, 0, 1)),
        lower_case_(recipe.number("noise.lower_case", 0.02, 0, 1)),
        spaced_words_(recipe.number("noise.spaced_words", 0.05, 0, 1)) {
    if (recipe.has("start")) recipe.fail("start", "is not for the task syntax; give an [encoder] instead");
    if (!language_.empty()) const Languages known(language_);
    recipe.sizes(settings_.sizes, syntax::size_fields);
  }

  std::string prepare(Bundle& start) override {
    corpus_ = read(folder_, start.manifest);
    main_passages_ = static_cast<int>(passages_.size());
    if (!extra_folder_.empty()) extra_ = read(extra_folder_, start.manifest);
    LabelInventory inventory;
    std::size_t words = 0;
    for (const Corpus* corpus : {&corpus_, &extra_}) {
      for (const Document& document : corpus->train) {
        inventory.add(document);
        words += document.words.size();
      }
    }
    inventory.give_to(settings_);
    settings_.encoder = start.manifest.encoder;
    settings_.describe(start.manifest);
    SyntaxSettings::from(start.manifest, place_);  // Refuses bad sizes now, not at the first evaluation.
    tokenizer_ = tokenizer_of(start);
    // Every word counts alike, whether its passage is long or short.
    word_weight_ = static_cast<float>(passages_.size()) / static_cast<float>(words);
    const int masked = corpus_.masked + extra_.masked;
    return fmt::format("{} training documents with {} words, {} relations and {}; {} dev documents{}",
                       corpus_.train.size() + extra_.train.size(), words, settings_.labels.relations.size(),
                       settings_.entity_types.empty() ? "no coreference" : "coreference", corpus_.dev.size(),
                       masked > 0 ? fmt::format("; {} without text left out", masked) : "");
  }

  std::string fingerprint() const override {
    std::string sums;
    for (const Corpus* corpus : {&corpus_, &extra_}) {
      for (const Document& document : corpus->train) sums += checksum(facts_of(document));
    }
    return sums;
  }

  int examples() const override {
    return main_passages_ + static_cast<int>(std::ceil(extra_share_ * extra_passages()));
  }

  /// The extra passages take turns, in a shuffled order, since a corpus's own goes by genre.
  std::vector<int> epoch(int number) const override {
    std::vector<int> chosen = nn::indices(0, main_passages_);
    std::vector<int> extra = nn::indices(main_passages_, main_passages_ + extra_passages());
    Random(0, Random::order, -1).shuffle(extra);
    const std::size_t count = examples() - main_passages_;
    for (std::size_t i = 0; i < count; ++i) chosen.push_back(extra[(number * count + i) % extra.size()]);
    return chosen;
  }

  void build(nn::Weights& weights) override {
    network_ = std::make_unique<SyntaxNetwork>(settings_, tokenizer_->special(), weights);
  }

  nn::Tensor loss(int example, const nn::TorchBackend& backend, Random& random) const override {
    const Passage& passage = passages_[example];
    const Document gold = typed_out(
        passage, {random.chance(no_paragraphs_), random.chance(lower_case_), random.chance(spaced_words_)});
    Threads one(1);
    syntax::Text text(gold, *tokenizer_, one);
    for (Token& token : text.tokens) {
      if (random.chance(mask_)) token.id = tokenizer_->special().mask;
    }
    const int limit = settings_.sizes.window - 2;
    const std::vector<nn::Window> windows = nn::windows_over(
        static_cast<int>(text.tokens.size()), random.between(2 * limit / 3, limit), settings_.sizes.margin);
    const nn::TokenStates states = network_->encoder(text.tokens, windows);
    const std::vector<int> bounds = sentence_starts(gold);
    const nn::WordVectors words = network_->words(gold, text, states, bounds);
    std::vector<nn::Tensor> losses =
        syntax_losses(*network_, backend, gold, text, states, words, word_weight_);
    if (!passage.document->entities.empty()) {
      losses.push_back(backend.join_rows(coreference_losses(*network_, backend, gold, words, word_weight_)));
    }
    return backend.join_rows(losses);
  }

  Evaluation evaluate(const Bundle& bundle, bool /*brief*/, Threads& threads) const override {
    if (corpus_.dev.empty()) return {"no dev documents", {}};
    const SyntaxModel model(bundle, nn::make_cpu_backend());
    std::vector<Document> parsed(corpus_.dev.size());
    threads.for_each(parsed.size(), [&](std::size_t i) {
      const Document& gold = corpus_.dev[i];
      parsed[i] =
          model.annotated({.text = gold.text, .paragraphs = gold.paragraphs, .markup = gold.markup}, threads);
    });
    SyntaxCounts counts;
    std::optional<CorefCounts> links;
    for (std::size_t i = 0; i < parsed.size(); ++i) {
      counts += score_syntax(corpus_.dev[i], parsed[i]);
      if (corpus_.dev[i].entities.empty()) continue;
      if (!links) links.emplace();
      *links += score_coreference(corpus_.dev[i], parsed[i]);
    }
    Evaluation result{"dev, from raw text:", {}};
    const auto report = [&](const char* shown, const std::string& key, double score) {
      result.report(shown, "dev.raw_text." + key, score);
    };
    report("Words", "words", counts.words.f1());
    report("Sentences", "sentences", counts.sentences.f1());
    report("UPOS", "upos", counts.upos.f1());
    report("Lemmas", "lemmas", counts.lemmas.f1());
    report("UAS", "uas", counts.uas.f1());
    report("LAS", "las", counts.las.f1());
    if (!links) return result;
    result.summary += "; head match, no singletons:";
    report("Mentions", "mentions", links->mentions.f1());
    report("CoNLL", "conll", links->conll_f1());
    return result;
  }

 private:
  int extra_passages() const { return static_cast<int>(passages_.size()) - main_passages_; }

  /// Adds its passages, which point into its documents.
  Corpus read(const std::string& folder, Manifest& manifest) {
    Corpus corpus = read_corpus(folder, Annotation::syntax);
    corpus.test.clear();
    const auto has_arc = [](const Document& document) {
      return std::ranges::any_of(document.words, [](const Word& word) { return word.head != no_head; });
    };
    if (std::ranges::none_of(corpus.train, has_arc)) {
      throw InputError(folder + ": no training word has a head; name a treebank of dependencies in CoNLL-U");
    }
    for (const Document& document : corpus.train) {
      for (const Passage& passage : passages_of(document, passage_words_)) passages_.push_back(passage);
    }
    manifest.treebanks.push_back({std::filesystem::canonical(folder).filename(), language_});
    return corpus;
  }

  std::string place_;
  std::string folder_;
  std::string extra_folder_;
  std::string language_;
  double extra_share_;
  int passage_words_;
  double mask_;           // The share of tokens.
  double no_paragraphs_;  // This and the next two are shares of the steps.
  double lower_case_;
  double spaced_words_;
  SyntaxSettings settings_;
  Corpus corpus_;
  Corpus extra_;
  std::vector<Passage> passages_;  // The main corpus's come first.
  int main_passages_ = 0;
  float word_weight_ = 0;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  std::unique_ptr<SyntaxNetwork> network_;
};

}  // namespace

std::unique_ptr<Objective> make_syntax_objective(Recipe& recipe) {
  return std::make_unique<SyntaxObjective>(recipe);
}

}  // namespace danwa::train
