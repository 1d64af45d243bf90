#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "base/unicode.h"
#include "tokenize/tokens.h"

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

/// A byte's id is its value; then come " a" (256), " ab" (257), "aa" (258) and the special token (259).
inline std::string byte_pairs_json() {
  std::vector<std::string> pieces(256);
  char32_t spare = 0x100;
  for (char32_t byte = 0; byte < 256; ++byte) {
    if (byte == '"' || byte == '\\') pieces[byte] = "\\";
    append_code_point(pieces[byte],
                      byte <= ' ' || (byte >= 0x7F && byte <= 0xA0) || byte == 0xAD ? spare++ : byte);
  }
  pieces.insert(pieces.end(), {"Ġa", "Ġab", "aa", "<|endoftext|>"});
  return fmt::format(R"({{"pre_tokenizer": {{"type": "ByteLevel", "add_prefix_space": false}},
    "post_processor": {{"type": "RobertaProcessing", "trim_offsets": true, "add_prefix_space": false}},
    "model": {{"dropout": null, "vocab": {}, "merges": ["Ġ a", ["Ġa", "b"], "a a"]}}}})",
                     vocabulary_json(pieces));
}

inline std::string unigram_json() {
  return R"({
    "added_tokens": [{"id": 0, "content": "<unk>", "special": true}],
    "pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"},
                                                            {"type": "Metaspace", "replacement": "▁"}]},
    "model": {"vocab": [["<unk>", 0], ["<s>", 0], ["</s>", 0], ["<mask>", 0], ["▁", -1], ["来的人", -1.5], ["来的", -2],
                        ["人", -2], ["。他们", -1], ["。", -2], ["他们", -2], ["\u200c", -1], ["他", -3], ["们", -3]]}})";
}

/// The units that come of taking every break.
inline std::vector<Span> finest_spans(const Document& document, const SubwordTokenizer& tokenizer) {
  Threads threads(1);
  const std::vector<Token> tokens = tokenize(document, tokenizer, threads);
  std::vector<int> firsts;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].edu_break != Break::forbidden) firsts.push_back(static_cast<int>(i));
  }
  return spans_from(document, tokens, firsts);
}

}  // namespace danwa::testing
