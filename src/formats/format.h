#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "danwa/formats.h"

namespace danwa {

/// Phrases such as "12 signals", one for each thing that a writer had to leave out.
using Losses = std::vector<std::string>;

/// `text` is valid UTF-8 without a BOM; `name` is the place that errors give. A document's id is left
/// empty unless the file states one.
using Reader = std::vector<Document> (*)(std::string_view text, const std::string& name,
                                         const ReadOptions& options);
using Writer = std::string (*)(const Document& document, const WriteOptions& options, Losses& losses);

struct Format {
  std::string_view name;             ///< As in --from and --to, and the extension of what is written.
  std::string_view extensions = {};  ///< Those read as this format: lower case, no dot, space-separated.
  Reader read = nullptr;
  Writer write = nullptr;
  bool concatenates = false;     ///< Whether several documents may follow each other in one output.
  std::string_view header = {};  ///< Starts each output; the writer leaves it out.
};

/// A name may stand in two tables, once with a reader and once with a writer.
std::span<const Format> text_formats();
std::span<const Format> treebank_formats();
std::span<const Format> drs_formats();
std::span<const Format> drawing_formats();

}  // namespace danwa
