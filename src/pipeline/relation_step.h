#pragma once

#include <string_view>

#include "danwa/relations.h"

namespace danwa {

/// Finds a document's relations or, with `pairs`, labels those that it has, for output in `format`.
void add_relations(const RelationParser& parser, Document& document, bool pairs, std::string_view format);

}  // namespace danwa
