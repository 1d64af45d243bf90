#include "metrics/attachment.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/characters.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/words.h"
#include "formats/treebank/source.h"
#include "metrics/alignment.h"

namespace danwa {
namespace {

constexpr int unaligned = -2;
constexpr std::size_t max_multiword_pairs = std::size_t{1} << 22;

/// One document's words, each with the place of its token in the text without spaces.
struct ScoredWords {
  struct Place {
    std::size_t start = 0;
    std::size_t end = 0;
    bool multiword = false;
  };

  ScoredWords(const Document& scored, const Boundaries& tokens) : document(scored) {
    const std::vector<int> starts = token_starts(document);
    for (std::size_t next = 1; next < starts.size(); ++next) {
      const int words = starts[next] - starts[next - 1];
      places.insert(places.end(), words, {tokens[next - 1], tokens[next], words > 1});
    }
    for (const int word : sentence_starts(document))
      sentences.push_back(word < size() ? places[word].start : tokens.back());
  }

  int size() const { return static_cast<int>(places.size()); }

  bool begins_before(int word, std::size_t end) const {
    return word < size() && (places[word].multiword ? places[word].start < end : places[word].end <= end);
  }

  std::vector<std::string> forms(int first, int end) const {
    std::vector<std::string> folded;
    for (; first < end; ++first) folded.push_back(case_folded(form_of(document, document.words[first])));
    return folded;
  }

  const Document& document;
  std::vector<Place> places;
  Boundaries sentences;
};

std::vector<Span> token_spans(const Document& document) {
  std::vector<Span> spans;
  for (const Word& word : document.words) {
    if (!word.continues_token) spans.push_back(word.span);
    spans.back().end = word.span.end;
  }
  return spans;
}

Counts same_units(const Boundaries& gold, const Boundaries& predicted) {
  Counts counts{0, std::ssize(gold) - 1, std::ssize(predicted) - 1};
  for (std::size_t g = 1, p = 1; g < gold.size() && p < predicted.size();) {
    const std::size_t one = gold[g - 1];
    const std::size_t other = predicted[p - 1];
    if (one == other && gold[g] == predicted[p]) ++counts.matched;
    if (one <= other) ++g;
    if (other <= one) ++p;
  }
  return counts;
}

/// Plain words are aligned if they have one place. In a stretch that multiword tokens cover, on either
/// side, those of the longest common subsequence of forms are.
class WordAligner {
 public:
  WordAligner(const ScoredWords& gold, const ScoredWords& predicted)
      : gold_(gold), predicted_(predicted), partners_(predicted.size(), unaligned) {}

  /// For each predicted word, the gold one or `unaligned`.
  std::vector<int> partners() && {
    while (g_ < gold_.size() && p_ < predicted_.size()) {
      const auto one = gold_.places[g_];
      const auto other = predicted_.places[p_];
      if (one.multiword || other.multiword) {
        if (!other.multiword && other.start < one.start) ++p_;
        if (!one.multiword && one.start < other.start) ++g_;
        align_stretch(one.multiword ? one.end : other.end);
      } else if (one.start == other.start && one.end == other.end) {
        partners_[p_++] = g_++;
      } else {
        ++(one.start <= other.start ? g_ : p_);
      }
    }
    return std::move(partners_);
  }

 private:
  void align_stretch(std::size_t end) {
    const int gold_first = g_;
    const int predicted_first = p_;
    while (gold_.begins_before(g_, end) || predicted_.begins_before(p_, end)) {
      const bool of_gold = g_ < gold_.size() &&
                           (p_ == predicted_.size() || gold_.places[g_].start <= predicted_.places[p_].start);
      const auto place = of_gold ? gold_.places[g_++] : predicted_.places[p_++];
      if (place.multiword) end = std::max(end, place.end);
    }
    if (g_ == gold_first && p_ == predicted_first) {
      // A token of markup alone has no characters.
      ++(gold_.places[std::min(g_, gold_.size() - 1)].multiword ? g_ : p_);
      return;
    }
    align_forms(gold_.forms(gold_first, g_), gold_first, predicted_.forms(predicted_first, p_),
                predicted_first);
  }

  void align_forms(const std::vector<std::string>& one, int gold_first, const std::vector<std::string>& other,
                   int predicted_first) {
    if (one.size() * other.size() > max_multiword_pairs) {
      throw LimitError(
          fmt::format("{}: multiword tokens join {} gold and {} predicted words, which is too many "
                      "to align; cut them into tokens",
                      gold_.document.id, one.size(), other.size()));
    }
    const std::size_t width = other.size() + 1;
    std::vector<int> longest((one.size() + 1) * width);
    for (std::size_t g = one.size(); g-- > 0;) {
      for (std::size_t p = other.size(); p-- > 0;) {
        const std::size_t at = g * width + p;
        longest[at] =
            one[g] == other[p] ? longest[at + width + 1] + 1 : std::max(longest[at + width], longest[at + 1]);
      }
    }
    for (std::size_t g = 0, p = 0; g < one.size() && p < other.size();) {
      if (one[g] == other[p]) {
        partners_[predicted_first + p++] = gold_first + static_cast<int>(g++);
      } else {
        ++(longest[g * width + p] == longest[(g + 1) * width + p] ? g : p);
      }
    }
  }

  const ScoredWords& gold_;
  const ScoredWords& predicted_;
  std::vector<int> partners_;
  int g_ = 0;
  int p_ = 0;
};

std::vector<std::string_view> universal_features(std::string_view features) {
  static const std::vector<std::string_view> universal = split_words(
      "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person Polarity "
      "Polite Poss PronType Reflex Tense VerbForm Voice");
  std::vector<std::string_view> kept = treebank::split_at(features, '|');
  std::erase_if(kept, [](std::string_view feature) {
    return std::ranges::find(universal, feature.substr(0, feature.find('='))) == universal.end();
  });
  std::ranges::sort(kept);
  return kept;
}

}  // namespace

SyntaxCounts& SyntaxCounts::operator+=(const SyntaxCounts& other) {
  for (const auto& [name, measure] : syntax_measures) this->*measure += other.*measure;
  return *this;
}

SyntaxCounts score_syntax(const Document& gold, const Document& predicted) {
  const Alignment tokens =
      align({gold, token_spans(gold), "token"}, {predicted, token_spans(predicted), "token"});
  const ScoredWords expected(gold, tokens.gold.units);
  const ScoredWords found(predicted, tokens.predicted.units);
  SyntaxCounts counts;
  for (const auto& [name, measure] : syntax_measures) counts.*measure = {0, expected.size(), found.size()};
  counts.tokens = same_units(tokens.gold.units, tokens.predicted.units);
  counts.sentences = same_units(expected.sentences, found.sentences);

  const std::vector<int> partners = WordAligner(expected, found).partners();
  for (std::size_t index = 0; index < partners.size(); ++index) {
    if (partners[index] == unaligned) continue;
    const Word& one = gold.words[partners[index]];
    const Word& other = predicted.words[index];
    const bool attached = is_attached(one) && is_attached(other) &&
                          one.head == (other.head == no_head ? no_head : partners[other.head]);
    ++counts.words.matched;
    counts.upos.matched += one.upos == other.upos;
    counts.xpos.matched += one.xpos == other.xpos;
    counts.features.matched += one.features == other.features ||
                               universal_features(one.features) == universal_features(other.features);
    counts.lemmas.matched += one.lemma.empty() || one.lemma == other.lemma;
    counts.uas.matched += attached;
    counts.las.matched += attached && universal_relation(one.relation) == universal_relation(other.relation);
  }
  return counts;
}

}  // namespace danwa
