#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "formats/format.h"

namespace danwa {

/// These take a format's name or one of its extensions. They throw UsageError, which lists the formats.
const Format& reader_named(std::string_view name);
const Format& writer_named(std::string_view name);

/// In lower case, and without the dot.
std::string extension_of(const std::filesystem::path& file);

/// The format that a file's extension stands for, or null.
const Format* reader_by_extension(const std::filesystem::path& file);
const Format* writer_by_extension(const std::filesystem::path& file);

/// The format that `options` names, else the one of the file's extension, else plain text.
const Format& reader_for(const std::filesystem::path& file, const ReadOptions& options);

/// The names, joined by commas.
std::string reader_names();
std::string writer_names();

}  // namespace danwa
