#include "structure/drs_search.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "structure/drs_derivation.h"
#include "structure/split_decoders.h"

namespace danwa::drs {
namespace {

// A hypothesis that falls this far behind the best is dropped, so that a clear sentence costs only one.
constexpr float least_share = 0.01F;
constexpr double no_chance = -std::numeric_limits<double>::infinity();

struct Hypothesis {
  Derivation derivation;
  double score = 0;  ///< The logarithm of its probability.
};

struct Candidate {
  float share = 0;  ///< Its probability against that of the best hypothesis.
  int hypothesis = 0;
  Symbol symbol;
};

class Beam {
 public:
  Beam(const Symbols& symbols, int words)
      : symbols_(&symbols),
        words_(words),
        open_{{Derivation(symbols)}},
        best_{Derivation(symbols), no_chance} {}

  int size() const { return static_cast<int>(open_.size()); }
  std::vector<Clause> clauses() const { return best_.derivation.clauses(); }

  /// Takes its hypotheses' scores from the front of `tokens` and `words`, and adds their successors to
  /// `next`.
  void advance(std::span<float>& tokens, std::span<float>& words, int width, int first_row, Beams& next) {
    std::vector<Candidate> candidates = candidates_from(tokens, words);
    std::vector<Hypothesis> longer;
    float least = 0;
    while (!candidates.empty() && std::ssize(longer) < width) {
      const auto top = std::ranges::max_element(candidates, {}, &Candidate::share);
      const auto [share, parent, symbol] = *top;
      candidates.erase(top);
      const double score = open_[0].score + std::log(std::max(share, std::numeric_limits<float>::min()));
      if (share < least || score <= best_.score) break;
      Hypothesis own{open_[parent].derivation, score};
      if (!own.derivation.take(symbol)) continue;
      least = std::max(least, share * least_share);
      if (symbol.token == Symbols::end) {
        best_ = std::move(own);
        break;
      }
      longer.push_back(std::move(own));
      next.parents.push_back(first_row + parent);
      next.symbols.push_back(symbol);
    }
    // The DRSs of PMB 3's gold train take at most about 80% of this.
    if (++steps_ == 80 + 20 * words_) {
      longer.clear();
      next.parents.resize(next.bounds.back());
      next.symbols.resize(next.bounds.back());
    }
    if (longer.empty() && best_.score == no_chance) best_ = open_[0];
    open_ = std::move(longer);
  }

 private:
  std::vector<Candidate> candidates_from(std::span<float>& tokens, std::span<float>& words) const {
    const auto chances = [](std::span<float>& scores, int count) {
      const std::span<float> own = scores.first(count);
      scores = scores.subspan(count);
      if (count > 0) softmax(own);
      return own;
    };
    std::vector<Candidate> candidates;
    for (int row = 0; row < size(); ++row) {
      const auto share = static_cast<float>(std::exp(open_[row].score - open_[0].score));
      const std::span<float> of_token = chances(tokens, symbols_->size());
      const std::span<float> of_word = chances(words, symbols_->has_pointers() ? words_ : 0);
      for (int token = 0; token < symbols_->size(); ++token) {
        if (!open_[row].derivation.expects(token)) continue;
        if (token != Symbols::point && token != Symbols::more) {
          candidates.push_back({share * of_token[token], row, {token}});
          continue;
        }
        for (int word = 0; word < words_; ++word)
          candidates.push_back({share * of_token[token] * of_word[word], row, {token, word}});
      }
    }
    return candidates;
  }

  const Symbols* symbols_;
  int words_;
  int steps_ = 0;
  std::vector<Hypothesis> open_;  // The best first.
  Hypothesis best_;               // Of those that have ended.
};

}  // namespace

std::vector<std::vector<Clause>> search(const Symbols& symbols, std::span<const int> words, int width,
                                        const std::function<NextScores(const Beams&)>& score) {
  std::vector<Beam> all;
  Beams beams;
  for (int sentence = 0; sentence < std::ssize(words); ++sentence) {
    all.emplace_back(symbols, words[sentence]);
    beams.sentences.push_back(sentence);
    beams.bounds.push_back(sentence + 1);
  }
  beams.parents = beams.sentences;
  beams.symbols.resize(words.size());
  while (!beams.sentences.empty()) {
    NextScores scores = score(beams);
    std::span<float> of_tokens = scores.tokens;
    std::span<float> of_words = scores.words;
    Beams next;
    for (std::size_t i = 0; i < beams.sentences.size(); ++i) {
      Beam& beam = all[beams.sentences[i]];
      beam.advance(of_tokens, of_words, width, beams.bounds[i], next);
      if (beam.size() == 0) continue;
      next.sentences.push_back(beams.sentences[i]);
      next.bounds.push_back(next.bounds.back() + beam.size());
    }
    beams = std::move(next);
  }
  std::vector<std::vector<Clause>> found;
  found.reserve(all.size());
  for (const Beam& beam : all) found.push_back(beam.clauses());
  return found;
}

}  // namespace danwa::drs
