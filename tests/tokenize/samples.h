#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

namespace danwa::testing {

/// A piece's id is its index.
inline const std::vector<std::string> wordpieces = {
    "[UNK]", "[CLS]", "[SEP]", "[MASK]", "it", "rain", "##ed", ",",  "so", "we",   "left", ".",  "cafe",
    "can",   "##not", "not",   "don",    "'",  "t",    "3",    "14", "-",  "a",    "##a",  "b",  "##b",
    "[",     "]",     "sep",   "雨",     "天", "&",    "(",    ")",  "—",  "Café", "😀",    "##😀"};

inline std::string vocabulary_json(const std::vector<std::string>& pieces) {
  std::string json;
  for (std::size_t id = 0; id < pieces.size(); ++id) {
    json += fmt::format(R"({}"{}": {})", id == 0 ? "" : ", ", pieces[id], id);
  }
  return "{" + json + "}";
}

inline std::string wordpiece_json(bool lowercase = true) {
  return fmt::format(R"({{"added_tokens": [{{"id": 2, "content": "[SEP]", "special": true}}],
    "normalizer": {{"type": "BertNormalizer", "strip_accents": null, "lowercase": {}}},
    "pre_tokenizer": {{"type": "BertPreTokenizer"}},
    "model": {{"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
              "max_input_chars_per_word": 100, "vocab": {}}}}})",
                     lowercase, vocabulary_json(wordpieces));
}

}  // namespace danwa::testing
