#pragma once

#include <cmark-gfm.h>

#include <memory>
#include <string_view>

#include "formats/text/block_builder.h"

namespace danwa {

/// Calls `visit(node, entering)` in document order: once for a leaf, and on the way in and out for other
/// nodes. If it returns false on the way in, the node's children and the way out are passed over.
template <class Visit>
void walk_markdown(cmark_node* root, Visit visit) {
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> steps(cmark_iter_new(root), cmark_iter_free);
  for (cmark_event_type event; (event = cmark_iter_next(steps.get())) != CMARK_EVENT_DONE;) {
    cmark_node* node = cmark_iter_get_node(steps.get());
    const bool entering = event == CMARK_EVENT_ENTER;
    if (!visit(node, entering) && entering) cmark_iter_reset(steps.get(), node, CMARK_EVENT_EXIT);
  }
}

/// Empty for a node without one.
std::string_view literal_of(cmark_node* node);

/// Adds the text and markup of a paragraph, heading or table cell that starts at the builder's cursor.
void add_markdown_inlines(BlockBuilder& builder, cmark_node* block);

}  // namespace danwa
