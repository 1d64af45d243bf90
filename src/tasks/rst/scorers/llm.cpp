#include "tasks/rst/scorers/llm.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "nn/sizes.h"

namespace danwa::rst {
namespace {

constexpr std::size_t kept_prompts = 16;

std::vector<int> ids_in(std::string_view text, const SubwordTokenizer& tokenizer) {
  std::vector<Subword> pieces;
  tokenizer.encode(text, pieces);
  std::vector<int> ids(pieces.size());
  std::ranges::transform(pieces, ids.begin(), &Subword::id);
  return ids;
}

/// The keys and values of the last few prompts.
class PromptCache {
 public:
  /// That of as many of the first ids as possible, but never of the last.
  nn::Llama::Memory longest_start(std::span<const int> ids, const nn::Backend& ops) const {
    const nn::Llama::Memory* best = nullptr;
    int most = 0;
    for (const auto& [known, memory] : entries_) {
      const auto shared =
          static_cast<int>(std::ranges::mismatch(known, ids.first(ids.size() - 1)).in1 - known.begin());
      if (shared > most) std::tie(best, most) = std::pair(&memory, shared);
    }
    nn::Llama::Memory start;
    for (std::size_t layer = 0; best != nullptr && layer < best->size(); ++layer)
      start.push_back(ops.gather((*best)[layer], nn::indices(0, most)));
    return start;
  }

  void add(std::vector<int> ids, nn::Llama::Memory memory) {
    entries_.emplace_back(std::move(ids), std::move(memory));
    if (entries_.size() > kept_prompts) entries_.pop_front();
  }

 private:
  std::deque<std::pair<std::vector<int>, nn::Llama::Memory>> entries_;
};

}  // namespace

Llm::Settings Llm::Settings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, architecture, 1, place);
  nn::require_rule(manifest.sizes.contains("span_characters") && manifest.sizes.at("span_characters") >= 2,
                   place, R"(the size "span_characters" must be 2 or more)");
  return {manifest.encoder, manifest.sizes, Labels::from(manifest, place)};
}

void Llm::Settings::describe(Manifest& manifest) const {
  manifest.architecture = architecture;
  manifest.sizes = sizes;
  manifest.labels.clear();
  labels.add_to(manifest);
}

Llm::Llm(Settings given, const SpecialTokens& /*special*/, nn::Weights& weights)
    : settings(std::move(given)),
      decoder(settings.encoder, settings.sizes, weights),
      backend_(weights.backend()) {}

std::vector<int> Llm::prompt_ids(const Prompt& prompt, const SubwordTokenizer& tokenizer) const {
  std::vector<int> ids = ids_in(prompt.text, tokenizer);
  ids.insert(ids.begin(), tokenizer.special().begin);
  if (std::ssize(ids) < settings.encoder.positions) return ids;
  throw LimitError(
      fmt::format("a prompt has {} tokens, and the model takes {}; train it with fewer sizes.span_characters",
                  ids.size(), settings.encoder.positions));
}

std::vector<int> Llm::answer_ids(const std::string& answer, const SubwordTokenizer& tokenizer) {
  // After a word, since some tokenizers treat a text's start apart.
  const std::vector<int> whole = ids_in("a " + answer + "\n", tokenizer);
  return {whole.begin() + std::ssize(ids_in("a", tokenizer)), whole.end()};
}

Chooser Llm::chooser(const SubwordTokenizer& tokenizer) const {
  return [this, &tokenizer, cache = std::make_shared<PromptCache>()](const Prompt& prompt) {
    std::vector<int> ids = prompt_ids(prompt, tokenizer);
    nn::Llama::Memory memory = cache->longest_start(ids, backend_);
    const int known = memory.empty() ? 0 : memory[0].rows;
    nn::Sequences input;
    const nn::Range asked = input.add_causal(std::span(ids).subspan(known), known);
    std::vector<std::vector<int>> answers;
    for (const std::string& answer : prompt.answers) {
      const std::vector<int>& own = answers.emplace_back(answer_ids(answer, tokenizer));
      input.add_causal(std::span(own).first(own.size() - 1), static_cast<int>(ids.size()));
    }
    input.show_to_later(asked);
    const nn::Tensor logits =
        decoder.logits(backend_.gather(decoder(input, memory), nn::indices(asked.end - 1, input.size())));
    cache->add(std::move(ids), std::move(memory));

    std::vector<float> chances = backend_.values(logits);
    for (int row = 0; row < logits.rows; ++row)
      softmax(std::span(chances).subspan(std::size_t{1} * row * logits.columns, logits.columns));
    std::vector<float> scores(answers.size());
    for (std::size_t i = 0, row = 0; i < answers.size(); ++i) {
      for (std::size_t at = 0; at < answers[i].size(); ++at) {
        scores[i] +=
            std::log(std::max(1e-37F, chances[(at == 0 ? 0 : ++row) * logits.columns + answers[i][at]]));
      }
    }
    softmax(scores);
    return scores;
  };
}

}  // namespace danwa::rst
