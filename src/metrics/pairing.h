#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// Each gold document with its prediction, in the order of their ids. Two single documents are a pair
/// whatever their ids. `side` is what messages call the predictions. Throws InputError for a document
/// without a partner; `skip_unpaired` allows that of predictions.
std::vector<std::pair<const Document*, const Document*>> paired(const std::vector<Document>& gold,
                                                                const std::vector<Document>& predicted,
                                                                std::string_view side, bool skip_unpaired);

}  // namespace danwa
