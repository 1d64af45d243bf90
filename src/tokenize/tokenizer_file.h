#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tokenize/subwords.h"
#include "tokenize/vocabulary.h"

namespace danwa {

/// The contents of a tokenizer.json. Every member throws ModelError.
class TokenizerFile {
 public:
  TokenizerFile(std::string_view json, std::string name);

  /// A scalar by its path, such as "added_tokens.0.id", as text; `absent` if it is missing or null.
  std::string setting(const std::string& path, std::string_view absent = "null") const;
  bool flag(const std::string& path, bool absent) const;
  std::int32_t number(const std::string& path) const;
  /// Refuses the file unless the setting, "null" if missing, is one of these.
  void require(const std::string& path, std::initializer_list<std::string_view> supported) const;

  /// The id of the first of these special tokens that the file has.
  std::int32_t special(std::initializer_list<std::string_view> spellings) const;
  std::vector<std::int32_t> special_ids() const;
  /// One more than the largest id.
  std::int32_t size() const { return size_; }

  [[noreturn]] void refuse(const std::string& path, const std::string& value) const;
  [[noreturn]] void fail(const std::string& fault) const;

  Vocabulary vocabulary;
  /// Left and right halves in turn, best merge first.
  std::vector<std::string> merges;
  /// Of a unigram model: the log probability of each id.
  std::vector<double> scores;

 private:
  class Reader;

  void read_added_tokens();

  std::string name_;
  std::map<std::string, std::string> settings_;
  Vocabulary specials_;
  std::int32_t size_ = 0;
};

std::unique_ptr<SubwordTokenizer> load_wordpiece(TokenizerFile file);
std::unique_ptr<SubwordTokenizer> load_byte_pairs(TokenizerFile file);
std::unique_ptr<SubwordTokenizer> load_character_pairs(TokenizerFile file);
std::unique_ptr<SubwordTokenizer> load_unigram(TokenizerFile file);

}  // namespace danwa
