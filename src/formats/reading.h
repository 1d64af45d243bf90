#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/format.h"

namespace danwa {

/// Throws LimitError past max_input_bytes.
void check_input_size(std::size_t bytes, const std::string& name);

/// Throws InputError, with the way to get at the text, if a file that starts so is a PDF, a Word file or
/// otherwise binary. `encoding` is the one that the user named, if any.
void refuse_binary(std::string_view start, const std::string& name, const std::string& encoding);

/// The documents in a whole file's bytes. Those that state no id get `id`, numbered if there are several.
std::vector<Document> read_as(const Format& format, std::string bytes, const std::string& name,
                              const std::string& id, const ReadOptions& options);

/// A file's name as valid UTF-8, for use as an id.
std::string id_from_name(std::string_view name);

}  // namespace danwa
