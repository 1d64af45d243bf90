#pragma once

#include <string>

#include "danwa/document.h"

namespace danwa {

/// Moves the EDUs and tree of `annotated` onto `raw`, which has the same text but for its spaces. Throws
/// InputError, with a message that begins with `place`, where the texts differ.
Document with_annotation(Document raw, Document annotated, const std::string& place);

}  // namespace danwa
