#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/format.h"

namespace danwa {

/// The `format` that is written, and the newest that is read.
inline constexpr int json_format_version = 1;

/// In the order of the enumerations.
inline constexpr std::array<std::string_view, 6> block_kind_names = {"prose", "heading", "list_item",
                                                                     "quote", "code",    "table"};
inline constexpr std::array<std::string_view, 3> json_role_names = {"root", "nucleus", "satellite"};

/// One line.
std::string write_json(const Document& document, const WriteOptions& options, Losses& losses);

/// Objects one after another, or an array of them. Each is a document as write_json() gives it, or a user's
/// record with a text field.
std::vector<Document> read_json(std::string_view text, const std::string& name, const ReadOptions& options);

/// The same for a part of a file that starts on `first_line`.
std::vector<Document> read_json_from(std::size_t first_line, std::string_view text, const std::string& name,
                                     const ReadOptions& options);

}  // namespace danwa
