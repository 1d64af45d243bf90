#include "pipeline/syntax_model.h"

#include <algorithm>
#include <iterator>

#include "doc/words.h"
#include "tasks/syntax/word_builder.h"

namespace danwa {
namespace {

// Token states are held for this many windows a thread, and then only for a sentence that is still open.
constexpr std::size_t held_windows_per_thread = 16;
constexpr int words_per_batch = 256;

/// One document's way through the network, in waves of windows.
class SyntaxPass {
 public:
  SyntaxPass(const SyntaxNetwork& network, const syntax::Text& text, Document& document)
      : network_(network),
        text_(text),
        document_(document),
        windows_(nn::windows_over(static_cast<int>(text.tokens.size()), network.settings.sizes.window - 2,
                                  network.settings.sizes.margin)),
        states_(windows_.size()),
        tags_(syntax::Tagger::lacking(document)),
        wants_tree_(std::ranges::none_of(document.words, is_attached)),
        wants_entities_(network.coreference && document.entities.empty()) {
    if (document.words.empty()) {
      builder_.emplace(text, document);
    } else {
      given_bounds_ = sentence_starts(document);
    }
  }

  void run(Threads& threads) {
    const std::size_t wave_size = held_windows_per_thread * threads.count();
    for (std::size_t wave = 0; wave < windows_.size(); wave += wave_size) {
      const std::size_t end = std::min(windows_.size(), wave + wave_size);
      read_windows(wave, end, threads);
      read_sentences(windows_[end - 1].own_end, threads);
      const int open = bounds()[sentences_done_];
      const std::size_t needed = open < std::ssize(document_.words) ? first_window_of(open) : end;
      for (; windows_freed_ < std::min(needed, end); ++windows_freed_) states_[windows_freed_] = {};
    }
    if (wants_entities_) {
      document_.entities =
          network_.coreference->linker.link(document_, candidates_, network_.settings.entity_types, threads);
    }
  }

 private:
  std::span<const int> bounds() const { return builder_ ? builder_->bounds() : given_bounds_; }

  int first_window_of(int word) const {
    return nn::owner_of(windows_, syntax::first_token_of(text_, document_.words[word]));
  }
  int last_token_before(int word) const { return syntax::last_token_of(text_, document_.words[word - 1]); }

  void read_windows(std::size_t first, std::size_t end, Threads& threads) {
    std::vector<std::vector<syntax::Boundary>> boundaries(end - first);
    threads.for_each(end - first, [&](std::size_t i) {
      const nn::TokenStates states = network_.encoder(text_.tokens, {&windows_[first + i], 1});
      states_[first + i] = states.rows;
      if (builder_) boundaries[i] = network_.splitter.boundaries(text_, states);
    });
    if (!builder_) return;
    for (const std::vector<syntax::Boundary>& of_window : boundaries) builder_->add(of_window);
  }

  /// Those that are whole, and end before a token.
  void read_sentences(int end_token, Threads& threads) {
    const std::span<const int> all = bounds();
    std::vector<std::span<const int>> batches;
    for (; sentences_done_ + 1 < all.size() && last_token_before(all[sentences_done_ + 1]) < end_token;
         ++sentences_done_) {
      if (batches.empty() || batches.back().back() - batches.back().front() >= words_per_batch) {
        batches.push_back(all.subspan(sentences_done_, 1));
      }
      batches.back() = {batches.back().data(), batches.back().size() + 1};
    }
    std::vector<std::vector<coref::Candidate>> found(batches.size());
    threads.for_each(batches.size(), [&](std::size_t i) {
      const nn::WordVectors words = vectors_of(batches[i]);
      network_.tagger.tag(document_, words, tags_);
      if (wants_tree_) network_.attacher.attach(document_, words);
      if (wants_entities_) found[i] = network_.coreference->mentions.find(document_, words);
    });
    for (std::vector<coref::Candidate>& part : found)
      std::ranges::move(part, std::back_inserter(candidates_));
  }

  nn::WordVectors vectors_of(std::span<const int> batch) const {
    const int first = first_window_of(batch.front());
    const int count = nn::owner_of(windows_, last_token_before(batch.back())) + 1 - first;
    const nn::TokenStates states{network_.backend.join_rows(std::span(states_).subspan(first, count)),
                                 std::span(windows_).subspan(first, count)};
    return network_.words(document_, text_, states, batch);
  }

  const SyntaxNetwork& network_;
  const syntax::Text& text_;
  Document& document_;
  std::vector<nn::Window> windows_;
  std::vector<nn::Tensor> states_;
  syntax::Tagger::Wanted tags_;
  bool wants_tree_;
  bool wants_entities_;
  std::optional<syntax::WordBuilder> builder_;  // Unless the words are given.
  std::vector<int> given_bounds_;
  std::size_t sentences_done_ = 0;
  std::size_t windows_freed_ = 0;
  std::vector<coref::Candidate> candidates_;
};

}  // namespace

SyntaxModel::SyntaxModel(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
    : name_(bundle.manifest.name),
      treebanks_(bundle.manifest.treebanks),
      backend_(std::move(backend)),
      tokenizer_(tokenizer_of(bundle)) {
  nn::StoredWeights weights(*backend_, bundle.weights, bundle.place);
  network_ = std::make_unique<const SyntaxNetwork>(SyntaxSettings::from(bundle.manifest, bundle.place),
                                                   tokenizer_->special(), weights);
}

Document SyntaxModel::annotated(Document document, Threads& threads) const {
  const syntax::Text text(document, *tokenizer_, threads);
  SyntaxPass(*network_, text, document).run(threads);
  if (document.model.empty()) document.model = name_;
  return document;
}

}  // namespace danwa
