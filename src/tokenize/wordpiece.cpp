// BERT's normaliser, pre-tokenizer and WordPiece (Devlin et al. 2019), in one pass over the text.

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/nfc.h"
#include "base/unicode.h"
#include "tokenize/characters.h"
#include "tokenize/tokenizer_file.h"

namespace danwa {
namespace {

enum class BertClass : std::uint8_t { letter, punctuation, space, dropped };

bool is_bert_ideograph(char32_t point) {
  constexpr std::array<std::pair<char32_t, char32_t>, 7> blocks = {{{0x3400, 0x4DBF},
                                                                    {0x4E00, 0x9FFF},
                                                                    {0xF900, 0xFAFF},
                                                                    {0x20000, 0x2A6DF},
                                                                    {0x2A700, 0x2B81F},
                                                                    {0x2B920, 0x2CEAF},
                                                                    {0x2F800, 0x2FA1F}}};
  return std::ranges::any_of(
      blocks, [&](const auto& block) { return point >= block.first && point <= block.second; });
}

/// The general category as a mask. The tables of `tokenizers` end at Unicode 8, so later characters have
/// none.
std::uint32_t bert_category(char32_t point) {
  // These have changed category since.
  if (point == 0x166D || point == 0x111C9) return U_GC_PO_MASK;
  if (point == 0x1734 || point == 0x1171E) return U_GC_MN_MASK;
  if (point == 0x1885 || point == 0x1886 || point == 0xA9BD) return U_GC_LO_MASK;
  std::array<std::uint8_t, U_MAX_VERSION_LENGTH> age = {};
  u_charAge(static_cast<UChar32>(point), age.data());
  return age[0] <= 8 ? U_GET_GC_MASK(point) : 0;
}

class WordPiece final : public SubwordTokenizer {
 public:
  explicit WordPiece(TokenizerFile file)
      : special_{file.special({"[CLS]", "<s>"}), file.special({"[SEP]", "</s>"}),
                 file.special({"[MASK]", "<mask>"}), file.special({file.setting("model.unk_token")})},
        size_(file.size()),
        max_word_characters_(file.number("model.max_input_chars_per_word")),
        clean_(file.flag("normalizer.clean_text", true)),
        split_ideographs_(file.flag("normalizer.handle_chinese_chars", true)),
        lower_(file.flag("normalizer.lowercase", true)),
        strip_accents_(file.flag("normalizer.strip_accents", lower_)),
        first_pieces_(std::move(file.vocabulary)) {
    const std::string prefix = file.setting("model.continuing_subword_prefix", "##");
    first_pieces_.for_each([&](std::string_view piece, std::int32_t id) {
      if (piece.starts_with(prefix)) later_pieces_.add(piece.substr(prefix.size()), id);
    });
    for (char32_t point = 0; point < ascii_.size(); ++point) ascii_[point] = class_of(point);
  }

  void encode(std::string_view text, std::vector<Subword>& pieces) const override {
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t end = encode_ascii(text, at, pieces);
      at = end > at ? end : encode_any(text, at, pieces);
    }
  }

  const SpecialTokens& special() const override { return special_; }
  std::int32_t size() const override { return size_; }

 private:
  /// Normalised characters, and the source character of each byte.
  struct Word {
    std::string text;
    std::vector<Span> sources;
  };

  BertClass class_of(char32_t point) const {
    const std::uint32_t category = bert_category(point);
    const bool other = (category & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK)) != 0 || point == 0xFFFD;
    if (clean_ && other && point != '\t' && point != '\n' && point != '\r') return BertClass::dropped;
    if (u_isUWhiteSpace(static_cast<UChar32>(point))) return BertClass::space;
    if (strip_accents_ && (category & U_GC_MN_MASK) != 0) return BertClass::dropped;
    const bool symbol = point < 0x80 && (category & U_GC_S_MASK) != 0;
    return symbol || (category & U_GC_P_MASK) != 0 ? BertClass::punctuation : BertClass::letter;
  }

  /// Encodes the space, mark or word at `start` if it is short and ASCII. Returns where it stopped.
  std::size_t encode_ascii(std::string_view text, std::size_t start, std::vector<Subword>& pieces) const {
    std::array<char, 64> word;  // NOLINT(*-member-init): written before it is read
    std::size_t size = 0;
    for (const char byte : text.substr(start)) {
      if ((byte & 0x80) != 0 || size == word.size()) return start;
      const BertClass kind = ascii_[static_cast<unsigned char>(byte)];
      if (kind == BertClass::dropped) return start;
      if (kind != BertClass::letter && size > 0) break;
      if (kind == BertClass::space) return start + 1;
      word[size++] = lower_ && byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte | 0x20) : byte;
      if (kind == BertClass::punctuation) break;
    }
    split({word.data(), size}, pieces, [&](Span part) { return Span{start + part.start, start + part.end}; });
    return start + size;
  }

  /// Encodes up to the next space. Returns where it stopped.
  std::size_t encode_any(std::string_view text, std::size_t at, std::vector<Subword>& pieces) const {
    Word word;
    const auto finish = [&] {
      split(word.text, pieces, [&](Span part) {
        return Span{word.sources[part.start].start, word.sources[part.end - 1].end};
      });
      word.text.clear();
      word.sources.clear();
    };
    std::u32string normal;
    for (bool space = false; at < text.size() && !space;) {
      const std::size_t start = at;
      const char32_t source = next_code_point(text, at);
      normalise(source, normal);
      for (const char32_t point : normal) {
        const BertClass kind = point < ascii_.size() ? ascii_[point] : class_of(point);
        space = kind == BertClass::space;
        if (space || kind == BertClass::dropped) continue;
        const bool alone = kind == BertClass::punctuation || (split_ideographs_ && is_bert_ideograph(source));
        if (alone) finish();
        append_code_point(word.text, point);
        word.sources.resize(word.text.size(), {start, at});
        if (alone) finish();
      }
    }
    finish();
    return at;
  }

  void normalise(char32_t point, std::u32string& normal) const {
    normal.assign(1, point);
    if (icu::UnicodeString parts; strip_accents_ && point >= 0x80 &&
                                  nfc_normalizer().getDecomposition(static_cast<UChar32>(point), parts)) {
      normal.clear();
      for (int i = 0; i < parts.length(); i = parts.moveIndex32(i, 1)) normal.push_back(parts.char32At(i));
    }
    if (!lower_) return;
    // The one character whose lower case is longer than itself.
    if (normal == U"\u0130") normal = U"i\u0307";
    for (char32_t& part : normal) part = u_tolower(static_cast<UChar32>(part));
  }

  /// Takes the longest piece again and again. `source_of` turns a part of `word` into a span of the text.
  template <class SourceOf>
  void split(std::string_view word, std::vector<Subword>& pieces, SourceOf source_of) const {
    const std::size_t before = pieces.size();
    bool known = word.size() <= max_word_characters_ || count_code_points(word) <= max_word_characters_;
    for (std::size_t start = 0; known && start < word.size();) {
      const Vocabulary& vocabulary = start == 0 ? first_pieces_ : later_pieces_;
      std::size_t end = std::min(word.size(), start + vocabulary.longest());
      for (; end > start; --end) {
        if (end < word.size() && !starts_code_point(word[end])) continue;
        const std::int32_t id = vocabulary.find(word.substr(start, end - start));
        if (id == no_piece) continue;
        pieces.push_back({id, source_of({start, end})});
        break;
      }
      known = end > start;
      start = end;
    }
    if (known) return;
    pieces.resize(before);
    pieces.push_back({special_.unknown, source_of({0, word.size()})});
  }

  SpecialTokens special_;
  std::int32_t size_;
  std::size_t max_word_characters_;
  bool clean_;
  bool split_ideographs_;
  bool lower_;
  bool strip_accents_;
  Vocabulary first_pieces_;
  Vocabulary later_pieces_;  // Without their prefix.
  std::array<BertClass, 0x80> ascii_ = {};
};

}  // namespace

std::unique_ptr<SubwordTokenizer> load_wordpiece(TokenizerFile file) {
  file.require("normalizer.type", {"BertNormalizer"});
  file.require("pre_tokenizer.type", {"BertPreTokenizer"});
  file.require("post_processor.type", {"TemplateProcessing", "BertProcessing", "null"});
  return std::make_unique<WordPiece>(std::move(file));
}

}  // namespace danwa
