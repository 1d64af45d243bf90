#include "base/decoding.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "danwa/error.h"

namespace danwa {
namespace {

icu::LocalUConverterPointer open_converter(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status)) {
    throw UsageError(fmt::format(
        "unknown encoding '{}'; give a name such as windows-1252, utf-16le, koi8-r or gb18030", encoding));
  }
  return converter;
}

std::string converted(std::string_view bytes, const std::string& name, const std::string& encoding) {
  const auto converter = open_converter(encoding);
  const char* source = bytes.data();
  std::u16string units;
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR) {
    const std::size_t filled = units.size();
    units.resize(filled + bytes.size() / 2 + 16);
    char16_t* target = units.data() + filled;
    status = U_ZERO_ERROR;
    ucnv_toUnicode(converter.getAlias(), &target, units.data() + units.size(), &source,
                   bytes.data() + bytes.size(), nullptr, true, &status);
    units.resize(target - units.data());
  }
  if (U_FAILURE(status)) {
    throw InputError(
        fmt::format("{}:{}: not valid {} near byte {} of the file; save it as UTF-8, or name its true "
                    "encoding with --encoding",
                    name, 1 + std::ranges::count(units, u'\n'), encoding, source - bytes.data()));
  }
  std::string text;
  icu::UnicodeString(false, units.data(), static_cast<std::int32_t>(units.size())).toUTF8String(text);
  return text;
}

}  // namespace

void check_utf8(std::string_view text, const std::string& name, std::size_t first_line) {
  for (std::size_t at = 0; at < text.size();) {
    if (std::uint64_t eight = 0; at + sizeof eight <= text.size()) {
      std::memcpy(&eight, text.data() + at, sizeof eight);
      if ((eight & 0x8080808080808080) == 0) {
        at += sizeof eight;
        continue;
      }
    }
    const std::string_view before = text.substr(0, at);
    UChar32 point = 0;
    U8_NEXT(text, at, text.size(), point);
    if (point >= 0) continue;
    throw InputError(
        fmt::format("{}:{}: invalid UTF-8 at byte {} of the line (0x{:02X}); save the file as UTF-8, or name "
                    "its encoding, as in --encoding windows-1252",
                    name, first_line + std::ranges::count(before, '\n'), before.size() - before.rfind('\n'),
                    static_cast<unsigned char>(text[before.size()])));
  }
}

std::string_view encoding_of_bom(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with(utf8_bom)) return "UTF-8";
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  return bytes.starts_with("\xFE\xFF") ? "UTF-16BE" : "";
}

void check_encoding(const std::string& encoding) {
  if (!encoding.empty()) open_converter(encoding);
}

std::string decode(std::string bytes, const std::string& name, const std::string& encoding) {
  const std::string_view marked = encoding_of_bom(bytes);
  const std::string actual = marked.empty() ? encoding : std::string(marked);
  const bool is_utf8 = actual.empty() || ucnv_compareNames(actual.c_str(), "UTF-8") == 0;
  if (!is_utf8) bytes = converted(bytes, name, actual);
  if (bytes.starts_with(utf8_bom)) bytes.erase(0, utf8_bom.size());
  if (is_utf8) check_utf8(bytes, name);
  return bytes;
}

}  // namespace danwa
