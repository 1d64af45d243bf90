#pragma once

#include <string>

#include "danwa/document.h"

namespace danwa {

/// Throws InputError, with a message that begins with `place`, unless the document keeps every rule of
/// danwa/document.h. The text is taken to be valid UTF-8. Call it on any document that comes from outside.
void check(const Document& document, const std::string& place);

}  // namespace danwa
