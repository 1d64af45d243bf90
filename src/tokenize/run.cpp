#include "tokenize/run.h"

#include <unicode/bytestream.h>
#include <unicode/uchar.h>
#include <unicode/unorm.h>

#include <algorithm>
#include <utility>

#include "base/nfc.h"
#include "base/unicode.h"
#include "tokenize/characters.h"

namespace danwa {
namespace {

// ICU sorts a letter's accents in quadratic time. No language comes near this many bytes of them.
constexpr std::size_t max_composed_bytes = 256;

bool is_joiner(char32_t point) { return point == 0x200D || point == 0x2060; }

/// In Persian a non-joiner is part of the spelling: it parts a word from its affixes.
bool is_half_space(std::string_view before, char32_t point) {
  const auto lead = static_cast<unsigned char>(before.size() > 2 ? before[before.size() - 2] : 0);
  return point == 0x200C && lead >= 0xD8 && lead <= 0xDB;  // After U+0600 to U+06FF.
}

/// The end of the characters from `at` that NFC may join or reorder.
std::size_t composition_end(std::string_view text, std::size_t at) {
  const std::size_t limit = std::min(text.size(), at + max_composed_bytes);
  next_code_point(text, at);
  for (std::size_t next = at; at < limit; at = next) {
    if (nfc_normalizer().hasBoundaryBefore(static_cast<UChar32>(next_code_point(text, next)))) break;
  }
  return at;
}

}  // namespace

std::uint32_t Run::take_start(char32_t point, std::size_t source) {
  const std::uint32_t clinging = std::exchange(clinging_, no_start);
  if (std::exchange(joined_, false)) return no_start;
  return clinging != no_start && (empty() || opens_phrase(point)) ? clinging : source;
}

void Run::add_ascii(std::string_view characters, std::size_t source) {
  starts_.push_back(take_start(characters[0], source));
  for (std::size_t i = 1; i < characters.size(); ++i) starts_.push_back(source + i);
  text_ += characters;
}

void Run::add(char32_t point, std::size_t source) {
  if (!is_invisible(point) || is_half_space(text_, point)) {
    starts_.push_back(take_start(point, source));
    append_code_point(text_, point);
    starts_.resize(text_.size(), no_start);
    composed_ = composed_ &&
                u_getIntPropertyValue(static_cast<UChar32>(point), UCHAR_NFC_QUICK_CHECK) == UNORM_YES &&
                u_getCombiningClass(static_cast<UChar32>(point)) == 0;
  } else if (!empty() && is_joiner(point)) {
    joined_ = true;
  } else if (empty() || !extends_cluster(point)) {
    clinging_ = std::min<std::uint32_t>(clinging_, source);
  }
}

void Run::add_markup(std::string_view markup, std::size_t source) {
  // A line break that reads as nothing is a hard wrap, on which no EDU starts.
  const bool closes = markup.starts_with("</") || markup.starts_with(']') || trim(markup).empty() ||
                      trim(markup).data() != markup.data();
  if (!closes) {
    clinging_ = std::min<std::uint32_t>(clinging_, source);
  } else if (!empty()) {
    clinging_ = no_start;
  }
}

void Run::compose() {
  if (std::exchange(composed_, true)) return;
  const std::string text = std::exchange(text_, " ");
  const std::vector<std::uint32_t> starts = std::exchange(starts_, {no_start});
  icu::StringByteSink<std::string> sink(&text_);
  auto cut = cuts_.begin();
  for (std::size_t at = 1; at < text.size();) {
    for (; cut != cuts_.end() && cut->at <= at; ++cut) cut->at = text_.size();
    const std::size_t end = composition_end(text, at);
    UErrorCode status = U_ZERO_ERROR;
    nfc_normalizer().normalizeUTF8(0, {&text[at], static_cast<std::int32_t>(end - at)}, sink, nullptr,
                                   status);
    starts_.push_back(starts[at]);
    starts_.resize(text_.size(), no_start);
    at = end;
  }
  for (; cut != cuts_.end(); ++cut) cut->at = text_.size();
}

void Run::clear() {
  text_.resize(1);
  starts_.resize(1);
  cuts_.clear();
  clinging_ = no_start;
  joined_ = false;
}

}  // namespace danwa
