#include "nn/spelling.h"

#include <unicode/uchar.h>
#include <xxhash.h>

namespace danwa::nn {

char32_t folded(char32_t point) {
  if (point == U'’') return '\'';
  return u_isdigit(static_cast<UChar32>(point)) ? '0' : u_tolower(static_cast<UChar32>(point));
}

char32_t category_of(char32_t point) { return u_charType(static_cast<UChar32>(point)); }

void Spelling::add(std::initializer_list<std::u32string_view> runs, Features& features) const {
  if (features.empty()) features.assign(runs.size(), {table_, {}});
  std::size_t kind = 0;
  for (const std::u32string_view run : runs) {
    const XXH64_hash_t hash = XXH3_64bits_withSeed(run.data(), run.size() * sizeof(char32_t), kind);
    features[kind++].rows.push_back(static_cast<int>(hash % table_.rows));
  }
}

}  // namespace danwa::nn
