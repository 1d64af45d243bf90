#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "danwa/document.h"

namespace danwa {

struct Subword {
  std::int32_t id = 0;
  Span span;  ///< Whole characters of the encoded text; byte-level pieces may share one.

  bool operator==(const Subword&) const = default;
};

struct SpecialTokens {
  std::int32_t begin = 0;  ///< [CLS] or <s>
  std::int32_t end = 0;    ///< [SEP] or </s>
  std::int32_t mask = 0;
  std::int32_t unknown = 0;
};

/// Gives the ids and offsets of Hugging Face's `tokenizers`, but adds no special token, finds none in the
/// text, and never truncates. Any number of threads may share one.
class SubwordTokenizer {
 public:
  virtual ~SubwordTokenizer() = default;

  /// Appends the pieces of valid UTF-8 `text`, in time linear in its length.
  virtual void encode(std::string_view text, std::vector<Subword>& pieces) const = 0;
  /// The same for text that goes on from other text, without a space between.
  virtual void encode_continuation(std::string_view text, std::vector<Subword>& pieces) const {
    encode(text, pieces);
  }
  virtual const SpecialTokens& special() const = 0;
  /// One more than the largest id.
  virtual std::int32_t size() const = 0;
};

/// Reads a tokenizer.json (WordPiece, byte-level BPE or Unigram). Throws ModelError, with `name` as the
/// place.
std::unique_ptr<SubwordTokenizer> load_tokenizer(std::string_view json, const std::string& name);

}  // namespace danwa
