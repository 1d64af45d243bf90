#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/format.h"

namespace danwa {

/// GitHub's Markdown. The text is the source; front matter, link targets and images are markup.
std::vector<Document> read_markdown(std::string_view text, const std::string& name,
                                    const ReadOptions& options);

}  // namespace danwa
