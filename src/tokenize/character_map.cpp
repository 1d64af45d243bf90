#include "tokenize/character_map.h"

#include <openssl/evp.h>

#include <cstring>

#include "base/unicode.h"

namespace danwa {
namespace {

constexpr std::uint32_t value_flag = 1U << 31;
constexpr std::uint32_t ends_key_flag = 1U << 8;
constexpr std::uint32_t far_flag = 1U << 9;
constexpr std::size_t max_rule_bytes = 64;  // A damaged trie may have a cycle.

std::size_t children_of(std::size_t node, std::uint32_t unit) {
  return node ^ (unit >> 10 << ((unit & far_flag) != 0 ? 8 : 0));
}

}  // namespace

CharacterMap::CharacterMap(const TokenizerFile& file) {
  file.require("normalizer.type", {"Precompiled", "null"});
  const std::string coded = file.setting("normalizer.precompiled_charsmap", "");
  if (coded.empty()) return;
  std::string bytes(coded.size(), '\0');
  const int size =
      EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(coded.data()), static_cast<int>(coded.size()));
  std::uint32_t trie_bytes = 0;
  if (size >= 4) std::memcpy(&trie_bytes, bytes.data(), 4);
  if (trie_bytes < 4 || trie_bytes > static_cast<std::uint32_t>(size - 4)) {
    file.fail("its normalisation rules are damaged");
  }
  trie_.resize(trie_bytes / 4);
  std::memcpy(trie_.data(), &bytes[4], 4 * trie_.size());
  replacements_ = bytes.substr(4 + trie_bytes, size - 4 - trie_bytes);
}

std::string_view CharacterMap::next(std::string_view text, std::size_t& at) const {
  const std::size_t start = at;
  next_code_point(text, at);
  std::string_view found = text.substr(start, at - start);
  if (trie_.empty()) return found;
  std::size_t node = children_of(0, trie_[0]);
  for (std::size_t end = start; end < std::min(text.size(), start + max_rule_bytes);) {
    const auto byte = static_cast<unsigned char>(text[end++]);
    node ^= byte;
    if (node >= trie_.size() || (trie_[node] & (value_flag | 0xFF)) != byte) break;
    const bool ends_key = (trie_[node] & ends_key_flag) != 0;
    node = children_of(node, trie_[node]);
    if (!ends_key || node >= trie_.size() || (end < text.size() && !starts_code_point(text[end]))) continue;
    found = replacements_.c_str() + std::min<std::size_t>(trie_[node] & ~value_flag, replacements_.size());
    at = end;
  }
  return found;
}

}  // namespace danwa
