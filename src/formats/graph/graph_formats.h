#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "danwa/graph.h"
#include "formats/format.h"

namespace danwa {

struct GraphFormat {
  std::string_view name;      ///< Also the extension of what is written.
  bool concatenates = false;  ///< Whether several graphs may follow each other in one output.
  std::string (*write)(const Document& document, const Graph& graph, const WriteOptions& options,
                       Losses& losses);
};

/// The first is the default.
std::vector<std::string> graph_format_names();

/// Throws UsageError.
const GraphFormat& graph_format_named(std::string_view name);

}  // namespace danwa
