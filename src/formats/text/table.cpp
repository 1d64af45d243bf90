#include "formats/format.h"

namespace danwa {

std::span<const Format> text_formats() { return {}; }

}  // namespace danwa
