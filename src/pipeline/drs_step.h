#pragma once

#include <string_view>

#include "danwa/drs.h"

namespace danwa {

/// Parses a document for output in `format`.
void add_drs(const DrsParser& parser, Document& document, bool lines, std::string_view format);

}  // namespace danwa
