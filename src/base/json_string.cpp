#include "base/json_string.h"

#include <fmt/core.h>

#include "base/unicode.h"

namespace danwa {

void append_json_string(std::string& json, std::string_view text) {
  json += '"';
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t here = at;
    const char32_t point = next_code_point(text, at);
    const bool plain = point < 0x7F ? point >= ' ' && point != '"' && point != '\\'
                                    : point >= 0xA0 && point != 0x2028 && point != 0x2029;
    if (plain) continue;
    json += text.substr(copied, here - copied);
    copied = at;
    if (const auto known = std::u32string_view(U"\n\"\\\r\t").find(point); known != std::string_view::npos) {
      (json += '\\') += "n\"\\rt"[known];
    } else {
      json += fmt::format("\\u{:04x}", static_cast<unsigned>(point));
    }
  }
  (json += text.substr(copied)) += '"';
}

std::string json_string(std::string_view text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

}  // namespace danwa
