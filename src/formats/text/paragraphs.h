#pragma once

#include "danwa/formats.h"

namespace danwa {

/// Fills `paragraphs` from the line breaks of plain text. A hard wrap that stands for no space, as in
/// "well-\nknown", becomes markup that reads as nothing.
void find_paragraphs(Document& document, ParagraphMode mode);

}  // namespace danwa
