#include "formats/format.h"

namespace danwa {

std::span<const Format> treebank_formats() { return {}; }

}  // namespace danwa
