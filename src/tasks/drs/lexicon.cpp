#include "tasks/drs/lexicon.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>

namespace danwa::drs {
namespace {

constexpr const char* lexicon_name = "data.lemmas";

std::uint32_t hash_of_entry(const std::string& entry) { return XXH32(entry.data(), entry.size(), 0); }

}  // namespace

void Lexicon::store(const std::vector<std::string>& entries, Arrays& arrays) {
  std::vector<std::uint32_t> hashes(entries.size());
  std::ranges::transform(entries, hashes.begin(), hash_of_entry);
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  arrays[lexicon_name] = Array::of_bytes(std::as_bytes(std::span(hashes)));
}

Lexicon::Lexicon(const Arrays& arrays) {
  if (!arrays.contains(lexicon_name)) return;
  const std::string_view bytes = arrays.at(lexicon_name).bytes;
  hashes_.resize(bytes.size() / sizeof(std::uint32_t));
  if (!hashes_.empty()) std::memcpy(hashes_.data(), bytes.data(), hashes_.size() * sizeof(std::uint32_t));
}

bool Lexicon::has(const std::string& lemma, char part) const {
  return std::ranges::binary_search(hashes_, hash_of_entry(lemma + '.' + part));
}

}  // namespace danwa::drs
