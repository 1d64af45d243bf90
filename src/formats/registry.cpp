#include "formats/registry.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "danwa/error.h"

namespace danwa {
namespace {

template <class Has>
std::vector<const Format*> formats_that(Has has) {
  std::vector<const Format*> formats;
  for (const auto table : {text_formats(), treebank_formats(), drs_formats(), drawing_formats()}) {
    for (const Format& format : table) {
      if (has(format)) formats.push_back(&format);
    }
  }
  return formats;
}

const std::vector<const Format*>& all_readers() {
  static const auto formats = formats_that([](const Format& format) { return format.read != nullptr; });
  return formats;
}

const std::vector<const Format*>& all_writers() {
  static const auto formats = formats_that([](const Format& format) { return format.write != nullptr; });
  return formats;
}

std::string ascii_lower_case(std::string_view word) {
  std::string lower(word);
  for (char& letter : lower) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return lower;
}

const Format* with_name(const std::vector<const Format*>& formats, std::string_view name) {
  const auto found = std::ranges::find(formats, name, &Format::name);
  return found == formats.end() ? nullptr : *found;
}

const Format* with_extension(const std::vector<const Format*>& formats, std::string_view extension) {
  for (const Format* format : formats) {
    if (std::ranges::count(split_words(format->extensions), extension) > 0) return format;
  }
  return nullptr;
}

const Format* with_name_or_extension(const std::vector<const Format*>& formats, std::string_view word) {
  const Format* format = with_name(formats, word);
  return format != nullptr ? format : with_extension(formats, word);
}

std::string names_of(const std::vector<const Format*>& formats) {
  std::string names;
  for (const Format* format : formats) (names += names.empty() ? "" : ", ") += format->name;
  return names;
}

}  // namespace

const Format& reader_named(std::string_view name) {
  if (const Format* format = with_name_or_extension(all_readers(), ascii_lower_case(name))) return *format;
  throw UsageError(fmt::format("cannot read a format named '{}'; choose one of {}", name, reader_names()));
}

const Format& writer_named(std::string_view name) {
  if (const Format* format = with_name_or_extension(all_writers(), ascii_lower_case(name))) return *format;
  throw UsageError(fmt::format("cannot write a format named '{}'; choose one of {}", name, writer_names()));
}

std::string extension_of(const std::filesystem::path& file) {
  return ascii_lower_case(file.extension().string()).erase(0, 1);
}

const Format* reader_by_extension(const std::filesystem::path& file) {
  return with_extension(all_readers(), extension_of(file));
}

const Format* writer_by_extension(const std::filesystem::path& file) {
  return with_name_or_extension(all_writers(), extension_of(file));
}

const Format& reader_for(const std::filesystem::path& file, const ReadOptions& options) {
  if (!options.format.empty()) return reader_named(options.format);
  const Format* format = reader_by_extension(file);
  return format != nullptr ? *format : reader_named("text");
}

std::string reader_names() { return names_of(all_readers()); }
std::string writer_names() { return names_of(all_writers()); }

}  // namespace danwa
