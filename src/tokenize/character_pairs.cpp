// The BPE of SentencePiece as Llama 2 has it: on the characters of the whole text, with bytes for unknown
// ones.

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/unicode.h"
#include "tokenize/merges.h"

namespace danwa {
namespace {

constexpr std::string_view shown_space = "\u2581";

class CharacterPairs final : public SubwordTokenizer {
 public:
  explicit CharacterPairs(TokenizerFile file)
      : special_{file.special({"<s>"}), file.special({"</s>"}), file.special({"<unk>"}),
                 file.special({"<unk>"})},
        size_(file.size()),
        always_prefixed_(file.setting("pre_tokenizer.type") == "null"),
        merges_(file),
        vocabulary_(std::move(file.vocabulary)) {
    for (std::size_t byte = 0; byte < bytes_.size(); ++byte) {
      bytes_[byte] = vocabulary_.find(fmt::format("<0x{:02X}>", byte));
      if (bytes_[byte] == no_piece) file.fail(fmt::format("byte {} has no piece", byte));
    }
  }

  void encode(std::string_view text, std::vector<Subword>& pieces) const override {
    const std::size_t first = pieces.size();
    for (Span span; span.end < text.size();) {
      span.start = span.end;
      next_code_point(text, span.end);
      std::string_view character = text.substr(span.start, span.size());
      if (character == " ") character = shown_space;
      if (span.start == 0 && (always_prefixed_ || character != shown_space)) add(shown_space, span, pieces);
      add(character, span, pieces);
    }
    merges_.apply(pieces, first);
  }

  const SpecialTokens& special() const override { return special_; }
  std::int32_t size() const override { return size_; }

 private:
  void add(std::string_view character, Span span, std::vector<Subword>& pieces) const {
    if (const std::int32_t id = vocabulary_.find(character); id != no_piece)
      return pieces.push_back({id, span});
    for (const unsigned char byte : character) pieces.push_back({bytes_[byte], span});
  }

  SpecialTokens special_;
  std::int32_t size_;
  bool always_prefixed_;
  Merges merges_;
  Vocabulary vocabulary_;
  std::array<std::int32_t, 256> bytes_ = {};
};

}  // namespace

std::unique_ptr<SubwordTokenizer> load_character_pairs(TokenizerFile file) {
  file.require("pre_tokenizer.type", {"null", "Metaspace"});
  if (file.setting("pre_tokenizer.type") == "null") {
    file.require("normalizer.normalizers.0.prepend", {shown_space});
    file.require("normalizer.normalizers.1.pattern.String", {" "});
    file.require("normalizer.normalizers.1.content", {shown_space});
    file.require("normalizer.normalizers.2.type", {"null"});
  } else {
    file.require("normalizer.type", {"null"});
    file.require("pre_tokenizer.replacement", {shown_space});
    file.require("pre_tokenizer.prepend_scheme", {"first", "always"});
    file.require("pre_tokenizer.split", {"false"});
  }
  file.require("model.dropout", {"null", "0", "0.0"});
  file.require("model.ignore_merges", {"null", "false"});
  return std::make_unique<CharacterPairs>(std::move(file));
}

}  // namespace danwa
