#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/format.h"
#include "formats/text/block_builder.h"
#include "formats/text/html_events.h"

namespace danwa {

/// The text is the page's source; its paragraphs are what a browser would show.
std::vector<Document> read_html(std::string_view text, const std::string& name, const ReadOptions& options);

/// Adds the blocks of HTML that starts at byte `start` of the builder's source, inside a block of this kind.
void add_html_blocks(BlockBuilder& builder, std::vector<HtmlEvent> events, std::size_t start, BlockKind kind);

}  // namespace danwa
