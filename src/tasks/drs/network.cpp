#include "tasks/drs/network.h"

#include <algorithm>

#include "base/unicode.h"

namespace danwa::drs {
namespace {

constexpr float state_dropout = 0.2F;
constexpr int head_count = 4;
constexpr int place_count = 64;
constexpr int letter_count = 512;

int spelling_width(const Network::Settings& settings) {
  return settings.is_pretrained() ? nn::Spelling::width : settings.sizes.word;
}

int context_width(const Network::Settings& settings) {
  return (settings.is_pretrained() ? 1 : 2) * settings.sizes.hidden;
}

template <class Change>
std::u32string points_of(std::string_view text, Change change) {
  std::u32string points;
  for (std::size_t at = 0; at < text.size();) points += change(next_code_point(text, at));
  return points;
}

}  // namespace

Input::Input(const Document& given, const SubwordTokenizer* tokenizer)
    : document(&given), masked(given.words.size()) {
  Threads one(1);
  if (tokenizer != nullptr) tokens = tokenize(given, *tokenizer, one);
}

Network::Network(Settings given, const SubwordTokenizer* tokenizer, nn::Weights& weights)
    : settings(std::move(given)),
      symbols(settings.tokens, settings.has_pointers()),
      backend_(weights.backend()),
      spelling_(weights, "words.spelling", settings.sizes.hashes, spelling_width(settings)),
      word_(weights, "words.input", settings.encoder.width + spelling_width(settings), settings.sizes.word),
      words_(weights, "words.lstm", settings.sizes.word, settings.sizes.word / 2),
      tag_hidden_(weights, "tags.hidden", settings.sizes.word, settings.sizes.hidden),
      tag_(weights, "tags.output", settings.sizes.hidden, static_cast<int>(settings.tags.size())),
      rule_hidden_(weights, "lemmas.hidden", settings.sizes.word, settings.sizes.hidden),
      rule_(weights, "lemmas.output", settings.sizes.hidden, static_cast<int>(settings.rules.size())),
      source_(weights, "memory.words", settings.sizes.word, 2 * settings.sizes.hidden),
      embeddings_(nn::embedding(weights, "decoder.tokens", symbols.size(), settings.sizes.hidden, 0.5F)),
      layers_{{{weights, "decoder.lower", settings.sizes.hidden, settings.sizes.hidden, false},
               {weights, "decoder.upper", settings.sizes.hidden + context_width(settings),
                settings.sizes.hidden, false}}},
      queries_{{{weights, "decoder.lower_query", settings.sizes.hidden, settings.sizes.hidden},
                {weights, "decoder.upper_query", settings.sizes.hidden, settings.sizes.hidden}}},
      output_(weights, "decoder.hidden", settings.sizes.hidden + context_width(settings),
              2 * settings.sizes.hidden),
      token_(weights, "decoder.output", 2 * settings.sizes.hidden, symbols.size()) {
  const auto [word, hidden, hashes, beam] = settings.sizes;
  if (settings.is_pretrained()) {
    encoder_.emplace(settings.encoder, tokenizer->special(), "text", weights);
  } else {
    plain_.emplace(Plain{nn::embedding(weights, "memory.places", place_count, word),
                         nn::embedding(weights, "memory.tags", static_cast<int>(settings.tags.size()), word),
                         {weights, "memory.tagged", word, word / 2},
                         {weights, "memory.letters", letter_count},
                         {weights, "memory.characters", nn::Spelling::width, hidden / 2},
                         {weights, "memory.spelled", hidden, 2 * hidden}});
  }
  if (!settings.has_pointers()) return;
  pointer_ = {{{weights, "pointer.key", word, hidden},
               {weights, "pointer.input", word, hidden},
               {weights, "pointer.query", 2 * hidden, hidden}}};
}

nn::Tensor Network::pretrained_states(std::span<const Input> inputs) const {
  std::vector<Token> tokens;
  std::vector<nn::Window> windows;
  std::vector<int> rows;
  std::vector<int> bounds = {0};
  for (const Input& input : inputs) {
    const int first = static_cast<int>(tokens.size());
    tokens.insert(tokens.end(), input.tokens.begin(), input.tokens.end());
    const int limit = settings.encoder.positions - 2;
    for (const nn::Window& window : nn::windows_over(static_cast<int>(input.tokens.size()), limit, limit / 8))
      windows.push_back(
          {first + window.start, window.size, first + window.own_start, first + window.own_end});
    for (const Word& word : input.document->words) {
      const nn::Range own = nn::tokens_in(input.tokens, word.span);
      for (int token = own.start; token < own.end; ++token) rows.push_back(first + token);
      bounds.push_back(static_cast<int>(rows.size()));
    }
  }
  return backend_.segment_mean(backend_.gather(encoder_.value().owned(tokens, windows), std::move(rows)),
                               bounds);
}

Network::Words Network::read(std::span<const Input> inputs) const {
  const nn::Backend& ops = backend_;
  Words words;
  nn::Spelling::Features features;
  for (const Input& input : inputs) {
    for (std::size_t i = 0; i < input.masked.size(); ++i) {
      const std::string_view text = input.document->slice(input.document->words[i].span);
      const std::u32string form = points_of(text, nn::folded);
      const auto ending = [&](std::size_t size) {
        return std::u32string_view(form).substr(form.size() - std::min(size, form.size()));
      };
      spelling_.add({ending(input.masked[i] ? 0 : form.size()), ending(1), ending(2), ending(3), ending(4),
                     points_of(text, nn::category_of).substr(0, 2)},
                    features);
    }
    words.states.bounds.push_back(words.states.bounds.back() + static_cast<int>(input.masked.size()));
  }
  // The embeddings start small.
  for (nn::Gather& term : features) term.factor = 8;
  nn::Tensor x = spelling_(features);
  if (encoder_) x = ops.join_columns(std::array{pretrained_states(inputs), x});
  words.vectors = word_(ops.dropout(x, state_dropout));
  words.states.rows =
      ops.dropout(ops.add(words.vectors, words_(words.vectors, words.states.bounds)), state_dropout);
  return words;
}

Network::Memory Network::remember(std::span<const Input> inputs, const Words& words,
                                  const std::vector<int>& tags) const {
  const nn::Backend& ops = backend_;
  const nn::Tensor& states = words.states.rows;
  Memory memory{{}, words.states.bounds, {}, {}};
  if (pointer_) {
    memory.keys = (*pointer_)[0](states);
    memory.inputs = (*pointer_)[1](states);
  }
  if (!plain_) {
    memory.sources = {{source_(states), memory.bounds}};
    return memory;
  }
  std::array terms = {
      nn::Gather{ops.join_rows(std::array{words.vectors, ops.gather(plain_->tags, tags)}), {}},
      nn::Gather{plain_->places, {}}};
  nn::Spelling::Features letters;
  memory.sources.resize(2);
  Rows& tagged = memory.sources[0];
  Rows& spelled = memory.sources[1];
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Document& document = *inputs[i].document;
    for (int word = 0; word < std::ssize(document.words); ++word) {
      const int row = memory.bounds[i] + word;
      terms[0].rows.insert(terms[0].rows.end(), {row, states.rows + row});
      terms[1].rows.resize(terms[0].rows.size(), std::min(word, place_count - 1));
      for (const char32_t& point :
           points_of(document.slice(document.words[word].span), std::identity()) + U' ')
        plain_->letters.add({{&point, 1}}, letters);
    }
    tagged.bounds.push_back(static_cast<int>(terms[0].rows.size()));
    spelled.bounds.push_back(static_cast<int>(letters[0].rows.size()));
  }
  letters[0].factor = 25;
  // The residual keeps a word's place, from which its position token is read.
  const nn::Tensor x = ops.gather_sum(terms);
  tagged.rows = source_(ops.dropout(ops.add(x, plain_->tagged(x, tagged.bounds)), state_dropout));
  spelled.rows = plain_->source(
      ops.dropout(plain_->characters(plain_->letters(letters), spelled.bounds), state_dropout));
  return memory;
}

nn::Tensor Network::attend(const Memory& memory, const Steps& steps, const nn::Tensor& queries) const {
  std::vector<nn::Tensor> contexts;
  for (const Rows& source : memory.sources) {
    std::vector<int> rows;
    std::vector<nn::Range> seen_by;
    for (std::size_t i = 0; i < steps.sentences.size(); ++i) {
      for (int row = source.bounds[steps.sentences[i]]; row < source.bounds[steps.sentences[i] + 1]; ++row)
        rows.push_back(row);
      seen_by.resize(rows.size(), {steps.bounds[i], steps.bounds[i + 1]});
    }
    const nn::Tensor seen =
        std::ssize(rows) == source.rows.rows ? source.rows : backend_.gather(source.rows, std::move(rows));
    contexts.push_back(
        backend_.attention(queries, seen, {head_count, settings.sizes.hidden / head_count}, seen_by));
  }
  return contexts.size() == 1 ? contexts[0] : backend_.join_columns(contexts);
}

nn::Tensor Network::decode(const Memory& memory, const Steps& steps, State* state) const {
  const nn::Backend& ops = backend_;
  std::vector<nn::Gather> terms = {{embeddings_, {}}, {memory.inputs, {}}};
  for (std::size_t i = 0; i < steps.sentences.size(); ++i) {
    for (const Symbol symbol :
         steps.symbols.subspan(steps.bounds[i], steps.bounds[i + 1] - steps.bounds[i])) {
      terms[0].rows.push_back(symbol.token);
      terms[1].rows.push_back(memory.bounds[steps.sentences[i]] + std::max(0, symbol.word));
      terms[1].factors.push_back(symbol.word < 0 ? 0 : 1);
    }
  }
  if (!pointer_) terms.pop_back();
  nn::Tensor x = ops.dropout(ops.gather_sum(terms), state_dropout);
  const std::vector<int> singly = nn::indices(0, x.rows + 1);
  nn::Tensor below;
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    const nn::Tensor own =
        state != nullptr ? layers_[layer](x, singly, &(*state)[layer]) : layers_[layer](x, steps.bounds);
    below = below ? ops.add(own, below) : own;
    x = ops.dropout(ops.join_columns(std::array{below, attend(memory, steps, queries_[layer](below))}),
                    state_dropout);
  }
  return output_(x);
}

nn::Tensor Network::pointers(const Memory& memory, const Steps& steps, const nn::Tensor& decoded,
                             const std::vector<int>& rows) const {
  nn::Pairs pairs;
  for (std::size_t i = 0, run = 0; i < rows.size(); ++i) {
    while (rows[i] >= steps.bounds[run + 1]) ++run;
    pairs.add_group(static_cast<int>(i), memory.bounds[steps.sentences[run]],
                    memory.bounds[steps.sentences[run] + 1]);
  }
  const nn::Tensor queries = pointer_.value()[2](backend_.gather(decoded, rows));
  return backend_.dot_sum(std::array{nn::Dot{queries, pairs.left, memory.keys, pairs.right, 0.25F}});
}

}  // namespace danwa::drs
