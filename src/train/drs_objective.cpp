#include "train/drs_objective.h"

#include <set>

#include "base/characters.h"
#include "danwa/error.h"
#include "danwa/formats.h"
#include "metrics/drs_scores.h"
#include "metrics/statistics.h"
#include "metrics/wordnet.h"
#include "nn/cpu/backend.h"
#include "pipeline/language.h"
#include "tasks/drs/model.h"
#include "train/choices.h"
#include "train/drs_data.h"
#include "train/word_swaps.h"

namespace danwa::train {
namespace {

/// Nothing for a word without a lemma, and for a number, whose symbol is a value.
std::optional<LemmaRule> rule_for(const Document& sentence, const Word& word) {
  if (word.lemma.empty() || word.lemma.find_first_of("0123456789") != std::string::npos) return std::nullopt;
  const std::string lower = lower_case(sentence.slice(word.span));
  return LemmaRule::between({lower, lower, lower}, lower_case(word.lemma));
}

/// Adds a choice among sorted labels, which has no weight if the right one is not among them. Returns its
/// place, or 0.
template <class Label>
int add_label(Choices& choices, const std::vector<Label>& labels, const std::optional<Label>& right,
              float weight) {
  const auto found = right ? std::ranges::lower_bound(labels, *right) : labels.end();
  const bool known = found != labels.end() && found[0] == right;
  const int place = known ? static_cast<int>(found - labels.begin()) : 0;
  choices.add(static_cast<int>(labels.size()), place, known ? weight : 0);
  return place;
}

class DrsObjective final : public Objective {
 public:
  explicit DrsObjective(Recipe& recipe)
      : place_(recipe.place()),
        data_(recipe),
        pretrained_(recipe.choice("drs.encoder", {"pretrained", "bilstm"}) == "pretrained"),
        language_(Languages(recipe.text("data.language", "en")).first()->code),
        wordnet_(recipe.text("data.wordnet")),
        sentences_a_step_(recipe.whole("training.sentences", 24, 1)),
        mask_(recipe.number("noise.mask", 0.05, 0, 1)),
        swap_(recipe.number("noise.swap", 0, 0, 1)) {
    if (recipe.has("start")) return;
    recipe.sizes(settings_.sizes, drs::Network::size_fields);
    settings_.positions = recipe.pick<drs::Network::Positions>("drs.positions", drs::Network::position_names);
  }

  Base base() const override { return pretrained_ ? Base::encoder : Base::none; }

  std::string prepare(Bundle& start) override {
    std::string summary = data_.read();
    const bool fresh = start.manifest.architecture.empty();
    if (!fresh) settings_ = drs::Network::Settings::from(start.manifest, start.place);
    if (pretrained_) tokenizer_ = tokenizer_of(start);
    if (fresh) store_lexicon(start);
    if (settings_.positions != drs::Network::Positions::none) {
      if (fresh) settings_.values = drs::learn_values(data_.joined());
      for (Document& sentence : data_.train) drs::insert_positions(sentence, settings_.values);
    }
    if (fresh) learn_labels();
    settings_.describe(start.manifest);
    settings_ = drs::Network::Settings::from(start.manifest, place_);
    start.manifest.treebanks = {{"pmb", language_}};
    const drs::Symbols symbols(settings_.tokens, settings_.has_pointers());
    const std::size_t foreign = std::erase_if(data_.train, [&](const Document& sentence) {
      const auto target = symbols.of(sentence.drs[0].clauses);
      if (target) targets_.push_back(*target);
      return !target;
    });
    if (targets_.empty())
      throw InputError(place_ + ": the start's vocabulary fits none of the training DRSs");
    if (foreign > 0) summary += fmt::format("; {} left out whose tokens the start lacks", foreign);
    swaps_.emplace(data_.train);
    return fmt::format("{}; {} kinds of token", summary, settings_.tokens.size());
  }

  std::string fingerprint() const override {
    return checksum(write_document(data_.joined())) +
           drs::Network::position_names[static_cast<int>(settings_.positions)];
  }
  int examples() const override {
    return (static_cast<int>(targets_.size()) + sentences_a_step_ - 1) / sentences_a_step_;
  }
  /// An example's number tells its epoch, so that each epoch has other batches.
  std::vector<int> epoch(int number) const override {
    return nn::indices(number * examples(), (number + 1) * examples());
  }
  void build(nn::Weights& weights) override {
    network_ = std::make_unique<drs::Network>(settings_, tokenizer_.get(), weights);
  }

  nn::Tensor loss(int example, const nn::TorchBackend& backend, Random& random) const override {
    std::vector<int> order = nn::indices(0, static_cast<int>(targets_.size()));
    Random(0, Random::order, -1 - example / examples()).shuffle(order);
    std::vector<int> chosen;
    std::vector<Document> sentences;
    for (std::size_t i = example % examples(); i < order.size(); i += examples())
      sentences.push_back((*swaps_)(chosen.emplace_back(order[i]), swap_, random));
    const float weight = 0.02F / static_cast<float>(sentences_a_step_);

    std::vector<drs::Input> inputs;
    std::vector<int> right_tags;
    Choices tags;
    Choices rules;
    for (const Document& sentence : sentences) {
      drs::Input& input = inputs.emplace_back(sentence, tokenizer_.get());
      for (Token& token : input.tokens) {
        if (random.chance(mask_)) token.id = tokenizer_->special().mask;
      }
      std::generate(input.masked.begin(), input.masked.end(), [&] { return random.chance(2 * mask_); });
      for (const Word& word : sentence.words) {
        right_tags.push_back(add_label(tags, settings_.tags, std::optional(word.xpos), weight));
        add_label(rules, settings_.rules, rule_for(sentence, word), weight);
      }
    }
    const drs::Network::Words words = network_->read(inputs);
    std::vector losses = {tags.loss(backend, network_->tags(words)),
                          rules.loss(backend, network_->rules(words))};
    add_decoder_losses(chosen, network_->remember(inputs, words, right_tags), weight, backend, losses);
    return backend.join_rows(losses);
  }

  Evaluation evaluate(const Bundle& bundle, bool /*brief*/, Threads& threads) const override {
    Document parsed = data_.dev;
    drs::Model(bundle, nn::make_cpu_backend()).parse(parsed, threads);
    Counts total;
    for (const drs::PairScore& pair :
         drs::score_drs(data_.dev.drs, parsed.drs, {.wordnet = wordnet_}, threads).pairs)
      total += pair.all;
    Evaluation result{"dev, clauses:", {}};
    result.report("F1", "dev.f1", total.f1());
    return result;
  }

 private:
  void store_lexicon(Bundle& start) const {
    std::vector<std::string> entries;
    if (wordnet_ != "none") entries = drs::WordNet(wordnet_).words();
    for (const Document& sentence : data_.train) {
      for (const Clause& clause : sentence.drs[0].clauses) {
        if (drs::operator_of(clause.fields).value().kind == drs::Kind::lexical)
          entries.push_back(clause.fields[1] + '.' + clause.fields[2][1]);
      }
    }
    drs::Lexicon::store(entries, start.weights);
  }

  void learn_labels() {
    std::set<std::string> tokens;
    std::set<std::string> tags = {"-"};  // For the words without one. It is the first.
    std::set<LemmaRule> rules = {{}};
    for (const Document& sentence : data_.train) {
      for (std::string& token : drs::Symbols::tokens_of(sentence.drs[0].clauses, settings_.has_pointers()))
        tokens.insert(std::move(token));
      for (const Word& word : sentence.words) {
        if (!word.xpos.empty()) tags.insert(word.xpos);
        rules.insert(rule_for(sentence, word).value_or(LemmaRule()));
      }
    }
    settings_.tokens.assign(tokens.begin(), tokens.end());
    settings_.tags.assign(tags.begin(), tags.end());
    settings_.rules.assign(rules.begin(), rules.end());
  }

  void add_decoder_losses(const std::vector<int>& chosen, const drs::Network::Memory& memory, float weight,
                          const nn::TorchBackend& backend, std::vector<nn::Tensor>& losses) const {
    std::vector<drs::Symbol> before;
    std::vector<int> bounds = {0};
    std::vector<int> pointing;
    Choices tokens;
    Choices words;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      drs::Symbol last;
      for (const drs::Symbol symbol : targets_[chosen[i]]) {
        tokens.add(network_->symbols.size(), symbol.token, weight);
        if (symbol.word >= 0) {
          pointing.push_back(static_cast<int>(before.size()));
          words.add(memory.bounds[i + 1] - memory.bounds[i], symbol.word, weight);
        }
        before.push_back(std::exchange(last, symbol));
      }
      bounds.push_back(static_cast<int>(before.size()));
    }
    const std::vector<int> all = nn::indices(0, static_cast<int>(chosen.size()));
    const drs::Network::Steps steps{all, bounds, before};
    const nn::Tensor decoded = network_->decode(memory, steps, nullptr);
    losses.push_back(tokens.loss(backend, network_->tokens(decoded)));
    if (!pointing.empty())
      losses.push_back(words.loss(backend, network_->pointers(memory, steps, decoded, pointing)));
  }

  std::string place_;
  DrsData data_;
  bool pretrained_;
  std::string language_;
  std::string wordnet_;
  int sentences_a_step_;
  double mask_;
  double swap_;
  drs::Network::Settings settings_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  std::vector<std::vector<drs::Symbol>> targets_;
  std::optional<WordSwaps> swaps_;
  std::unique_ptr<drs::Network> network_;
};

}  // namespace

std::unique_ptr<Objective> make_drs_objective(Recipe& recipe) {
  return std::make_unique<DrsObjective>(recipe);
}

}  // namespace danwa::train
