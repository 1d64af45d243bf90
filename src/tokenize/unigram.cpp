// SentencePiece's unigram model (Kudo 2018), as XLM-R has it.

#include <algorithm>
#include <limits>
#include <utility>

#include "base/unicode.h"
#include "tokenize/character_map.h"
#include "tokenize/tokenizer_file.h"

namespace danwa {
namespace {

constexpr std::string_view word_mark = "▁";
constexpr double unknown_penalty = 10;
constexpr std::size_t max_unigram_bytes = 256;

/// A normalised word, and the characters of the text that each of its bytes comes from.
struct Spelling {
  std::string bytes;
  std::vector<Span> sources;

  void add(std::string_view more, Span source) {
    bytes += more;
    sources.resize(bytes.size(), source);
  }
};

class Unigram final : public SubwordTokenizer {
 public:
  explicit Unigram(TokenizerFile file)
      : special_{file.special({"<s>"}), file.special({"</s>"}), file.special({"<mask>"}),
                 file.special({"<unk>"})},
        size_(file.size()),
        map_(file),
        vocabulary_(std::move(file.vocabulary)),
        scores_(std::move(file.scores)),
        unknown_score_(*std::ranges::min_element(scores_) - unknown_penalty) {
    if (vocabulary_.longest() > max_unigram_bytes) file.fail("a piece is too long");
    // The special tokens are pieces too, but in a text they are text.
    for (const std::int32_t id : file.special_ids()) {
      if (id < std::ssize(scores_)) scores_[id] = impossible;
    }
  }

  void encode(std::string_view text, std::vector<Subword>& pieces) const override {
    encode_words(text, true, pieces);
  }

  void encode_continuation(std::string_view text, std::vector<Subword>& pieces) const override {
    encode_words(text, false, pieces);
  }

  const SpecialTokens& special() const override { return special_; }
  std::int32_t size() const override { return size_; }

 private:
  static constexpr double impossible = -std::numeric_limits<double>::infinity();

  void encode_words(std::string_view text, bool opens_word, std::vector<Subword>& pieces) const {
    Spelling word;
    for (Span source; source.end < text.size();) {
      source.start = source.end;
      const std::string_view normal = map_.next(text, source.end);
      for (std::size_t end = 0; end < normal.size();) {
        const std::size_t start = end;
        if (const char32_t point = next_code_point(normal, end); is_space(point) || point == U'▁') {
          encode_word(std::exchange(word, {}), pieces);
          opens_word = true;
          continue;
        }
        if (std::exchange(opens_word, false)) word.add(word_mark, source);
        word.add(normal.substr(start, end - start), source);
      }
    }
    encode_word(word, pieces);
  }

  /// The likeliest pieces, by Viterbi's algorithm. Unknown characters in a row make one piece.
  void encode_word(const Spelling& word, std::vector<Subword>& pieces) const {
    struct Step {
      double score = impossible;
      std::size_t from = 0;
      std::int32_t id = no_piece;
    };
    const std::string_view bytes = word.bytes;
    std::vector<Step> best(bytes.size() + 1);
    best[0].score = 0;
    for (std::size_t start = 0; start < bytes.size(); next_code_point(bytes, start)) {
      for (std::size_t end = start; end < bytes.size() && end - start < vocabulary_.longest();) {
        const bool single = end == start;
        next_code_point(bytes, end);
        const std::int32_t id = vocabulary_.find(bytes.substr(start, end - start));
        const bool known = id != no_piece && scores_[id] != impossible;
        if (!known && !single) continue;
        const double score = best[start].score + (known ? scores_[id] : unknown_score_);
        if (score > best[end].score || best[end].id == no_piece) {
          best[end] = {score, start, known ? id : special_.unknown};
        }
      }
    }
    const std::size_t first = pieces.size();
    for (std::size_t end = bytes.size(); end > 0; end = best[end].from) {
      const Span span{word.sources[best[end].from].start, word.sources[end - 1].end};
      if (pieces.size() > first && best[end].id == special_.unknown && pieces.back().id == special_.unknown) {
        pieces.back().span.start = span.start;
      } else {
        pieces.push_back({best[end].id, span});
      }
    }
    std::reverse(pieces.begin() + static_cast<std::ptrdiff_t>(first), pieces.end());
  }

  SpecialTokens special_;
  std::int32_t size_;
  CharacterMap map_;
  Vocabulary vocabulary_;
  std::vector<double> scores_;
  double unknown_score_;
};

}  // namespace

std::unique_ptr<SubwordTokenizer> load_unigram(TokenizerFile file) {
  file.require("pre_tokenizer.type", {"Sequence"});
  file.require("pre_tokenizer.pretokenizers.0.type", {"WhitespaceSplit"});
  file.require("pre_tokenizer.pretokenizers.1.type", {"Metaspace"});
  file.require("pre_tokenizer.pretokenizers.1.replacement", {word_mark});
  file.require("pre_tokenizer.pretokenizers.1.add_prefix_space", {"true", "null"});
  file.require("pre_tokenizer.pretokenizers.1.prepend_scheme", {"always", "null"});
  file.require("pre_tokenizer.pretokenizers.2.type", {"null"});
  file.require("model.byte_fallback", {"false", "null"});
  if (file.vocabulary.longest() == 0) file.fail("it has no vocabulary");
  return std::make_unique<Unigram>(std::move(file));
}

}  // namespace danwa
