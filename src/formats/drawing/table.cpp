#include "formats/format.h"

namespace danwa {

std::span<const Format> drawing_formats() { return {}; }

}  // namespace danwa
