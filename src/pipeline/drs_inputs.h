#pragma once

#include <string>
#include <vector>

#include "danwa/formats.h"

namespace danwa {

/// The options, with `fallback` as the format if they name none and the inputs are files that would be read
/// as prose: the PMB ships clauses as dev.txt.
ReadOptions options_for_drs(const std::vector<std::string>& inputs, ReadOptions options,
                            const std::string& fallback = "clf");

/// The DRSs of a file or folder, in order. In a folder, a file's only DRS has the file's id unless it has
/// its own.
std::vector<Drs> read_drs(const std::string& path, const ReadOptions& options,
                          const std::string& fallback = "clf");

/// The DRSs of `document` over the text and words of a table of the PMB's tokens, paired in order. Throws
/// InputError if they differ in number or ids.
Document with_pmb_words(Document document, const std::string& table, const ReadOptions& options);

}  // namespace danwa
