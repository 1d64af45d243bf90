#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tokenize/tokenizer_file.h"

namespace danwa {

/// SentencePiece's normalisation rules, as a tokenizer.json has them in `precompiled_charsmap`.
class CharacterMap {
 public:
  /// Throws ModelError. A file without a normaliser gives a map that changes nothing.
  explicit CharacterMap(const TokenizerFile& file);

  /// What stands for the longest match at byte `at`, or else for the character there. Moves `at` past it.
  std::string_view next(std::string_view text, std::size_t& at) const;

 private:
  std::vector<std::uint32_t> trie_;  // A double array, laid out as darts-clone does.
  std::string replacements_;         // Each ends with a zero byte.
};

}  // namespace danwa
