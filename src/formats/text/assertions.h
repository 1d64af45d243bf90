#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace danwa {

/// A relation, such as "Antonym", and its two terms, in lower case and with `_` between words.
using AssertionSink =
    std::function<void(std::string_view relation, std::string_view from, std::string_view to)>;

/// Streams ConceptNet's assertions.csv, of which it keeps the lines with both terms in `language`; or a table
/// whose lines start with a relation and two terms; or, if `path` is a folder, WordNet's data files. "-" is
/// standard input. Throws InputError or FileError.
void read_assertions(const std::filesystem::path& path, const std::string& language,
                     const AssertionSink& sink);

}  // namespace danwa
