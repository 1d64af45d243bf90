// The byte-level BPE of GPT-2 and RoBERTa (Radford et al. 2019).

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "base/unicode.h"
#include "tokenize/merges.h"
#include "tokenize/tokenizer_file.h"

namespace danwa {
namespace {

enum class GptClass : std::uint8_t { letter, number, space, other };

GptClass gpt_class(char32_t point) {
  if ((point | 0x20) >= 'a' && (point | 0x20) <= 'z') return GptClass::letter;
  if (point == ' ') return GptClass::space;
  const std::uint32_t category = U_GET_GC_MASK(point);
  if ((category & U_GC_L_MASK) != 0) return GptClass::letter;
  if ((category & U_GC_N_MASK) != 0) return GptClass::number;
  return u_isUWhiteSpace(static_cast<UChar32>(point)) ? GptClass::space : GptClass::other;
}

/// The end of the match at `start` of GPT-2's pattern,
/// 's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
std::size_t gpt_word_end(std::string_view text, std::size_t start) {
  if (text[start] == '\'') {
    for (const std::string_view clitic : {"s", "t", "re", "ve", "m", "ll", "d"}) {
      if (text.substr(start + 1).starts_with(clitic)) return start + 1 + clitic.size();
    }
  }
  std::size_t last = text[start] == ' ' && start + 1 < text.size() ? start + 1 : start;
  std::size_t end = last;
  const GptClass kind = gpt_class(next_code_point(text, end));
  for (std::size_t next = end; end < text.size() && gpt_class(next_code_point(text, next)) == kind;) {
    last = std::exchange(end, next);
  }
  return kind == GptClass::space && end < text.size() && last > start ? last : end;
}

/// The printable character that stands for each byte in the vocabulary.
std::array<std::string, 256> byte_alphabet() {
  std::array<std::string, 256> alphabet;
  char32_t spare = 0x100;
  for (char32_t byte = 0; byte < alphabet.size(); ++byte) {
    const bool printable = (byte > ' ' && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
    append_code_point(alphabet[byte], printable ? byte : spare++);
  }
  return alphabet;
}

/// Whether each digit is set apart first, as SmolLM has it.
bool splits_digits(const TokenizerFile& file) { return file.setting("pre_tokenizer.type") == "Sequence"; }

/// The end of the digit at `start`, or else of the characters up to the next one.
std::size_t digit_run_end(std::string_view text, std::size_t start) {
  for (std::size_t end = start, next = start; end < text.size(); end = next) {
    if (gpt_class(next_code_point(text, next)) == GptClass::number) return end == start ? next : end;
  }
  return text.size();
}

class BytePairs final : public SubwordTokenizer {
 public:
  explicit BytePairs(TokenizerFile file)
      : special_{file.special({"<s>", "[CLS]", end_of_text}), file.special({"</s>", "[SEP]", end_of_text}),
                 file.special({"<mask>", "[MASK]", end_of_text}),
                 file.special({"<unk>", "[UNK]", end_of_text})},
        size_(file.size()),
        single_digits_(splits_digits(file)),
        add_space_(!single_digits_ && file.flag("pre_tokenizer.add_prefix_space", true)),
        trim_(file.flag("post_processor.trim_offsets", false)),
        keep_first_space_(file.flag("post_processor.add_prefix_space", true)),
        ignore_merges_(file.flag("model.ignore_merges", false)),
        merges_(file),
        vocabulary_(std::move(file.vocabulary)),
        whole_(size_) {
    for (std::size_t byte = 0; byte < alphabet_.size(); ++byte) {
      byte_ids_[byte] = vocabulary_.find(alphabet_[byte]);
      const bool in_utf8 = byte < 0xC0 || (byte > 0xC1 && byte < 0xF5);
      if (!in_utf8 || byte_ids_[byte] != no_piece) continue;
      // SmolLM lacks some controls and rare leading bytes. Hugging Face drops them, and with them the
      // offsets.
      if (byte >= ' ' && byte <= '~') file.fail(fmt::format("byte {} has no piece", byte));
      byte_ids_[byte] = special_.unknown;
    }
  }

  void encode(std::string_view text, std::vector<Subword>& pieces) const override {
    const std::size_t first = pieces.size();
    const bool added = add_space_ && !text.empty() && text[0] != ' ';
    const std::string spaced = added ? ' ' + std::string(text) : std::string();
    const std::string_view bytes = added ? spaced : text;
    std::string spelling;
    std::size_t limit = single_digits_ ? 0 : bytes.size();
    for (Span word; word.end < bytes.size();) {
      if (word.end == limit) limit = digit_run_end(bytes, limit);
      word = {word.end, gpt_word_end(bytes.substr(0, limit), word.end)};
      encode_word(bytes, word, spelling, pieces);
    }
    for (std::size_t index = first; index < pieces.size(); ++index) {
      Span& span = pieces[index].span;
      const std::string_view piece = bytes.substr(span.start, span.size());
      // The added space counts as part of the first character.
      if (added) span = {std::max<std::size_t>(span.start, 1) - 1, std::max<std::size_t>(span.end, 2) - 1};
      span = whole_characters(text, span);
      if (trim_) span = without_spaces(text, span, piece);
    }
  }

  const SpecialTokens& special() const override { return special_; }
  std::int32_t size() const override { return size_; }

 private:
  static constexpr std::string_view end_of_text = "<|endoftext|>";

  static Span whole_characters(std::string_view text, Span span) {
    while (!starts_code_point(text[span.start])) --span.start;
    while (span.end < text.size() && !starts_code_point(text[span.end])) ++span.end;
    return span;
  }

  /// Leaves out a character for each space at either end of the piece.
  Span without_spaces(std::string_view text, Span span, std::string_view piece) const {
    std::size_t leading = std::min(piece.find_first_not_of(' '), piece.size());
    if (span.start == 0 && keep_first_space_ && leading == 1) leading = 0;
    for (; leading > 0 && span.start < span.end; --leading) next_code_point(text, span.start);
    for (; piece.ends_with(' ') && span.start < span.end; piece.remove_suffix(1)) {
      span.end = whole_characters(text, {span.end - 1, span.end}).start;
    }
    return span;
  }

  void encode_word(std::string_view bytes, Span word, std::string& spelling,
                   std::vector<Subword>& pieces) const {
    spelling.clear();
    for (const char byte : bytes.substr(word.start, std::min(word.size(), vocabulary_.longest() + 1))) {
      for (const char part : alphabet_[static_cast<unsigned char>(byte)]) spelling.push_back(part);
    }
    const std::int32_t id = vocabulary_.find(spelling);
    if (id != no_piece && (ignore_merges_ || whole_[id].load(std::memory_order_relaxed))) {
      pieces.push_back({id, word});
      return;
    }
    const std::size_t first = pieces.size();
    for (std::size_t at = word.start; at < word.end; ++at) {
      pieces.push_back({byte_ids_[static_cast<unsigned char>(bytes[at])], {at, at + 1}});
    }
    merges_.apply(pieces, first);
    if (pieces[first] == Subword{id, word}) whole_[id].store(true, std::memory_order_relaxed);
  }

  SpecialTokens special_;
  std::int32_t size_;
  bool single_digits_;
  bool add_space_;
  bool trim_;
  bool keep_first_space_;
  bool ignore_merges_;
  Merges merges_;
  Vocabulary vocabulary_;
  // The pieces that merging has been seen to make of their own spelling, which spares most words the merges.
  mutable std::vector<std::atomic<bool>> whole_;
  std::array<std::string, 256> alphabet_ = byte_alphabet();
  std::array<std::int32_t, 256> byte_ids_ = {};
};

}  // namespace

std::unique_ptr<SubwordTokenizer> load_byte_pairs(TokenizerFile file) {
  file.require("normalizer.type", {"null"});
  file.require("pre_tokenizer.type", {"ByteLevel", "Sequence"});
  const std::string level = splits_digits(file) ? "pre_tokenizer.pretokenizers.1." : "pre_tokenizer.";
  if (splits_digits(file)) {
    file.require("pre_tokenizer.pretokenizers.0.type", {"Digits"});
    file.require("pre_tokenizer.pretokenizers.0.individual_digits", {"true"});
    file.require(level + "type", {"ByteLevel"});
    file.require(level + "add_prefix_space", {"false"});
    file.require("pre_tokenizer.pretokenizers.2.type", {"null"});
  }
  file.require(level + "use_regex", {"true", "null"});
  file.require("post_processor.type", {"RobertaProcessing", "ByteLevel", "TemplateProcessing", "null"});
  file.require("model.dropout", {"null", "0", "0.0"});
  file.require("model.continuing_subword_prefix", {"", "null"});
  file.require("model.end_of_word_suffix", {"", "null"});
  return std::make_unique<BytePairs>(std::move(file));
}

}  // namespace danwa
