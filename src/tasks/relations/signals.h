#pragma once

#include "danwa/document.h"

namespace danwa::relations {

/// Makes each explicit connective a `dm` signal of the RST relation that joins its arguments, unless its
/// words are such a signal already. One whose arguments meet only in an attribution or a same-unit gives
/// none.
void add_signals(Document& document);

}  // namespace danwa::relations
