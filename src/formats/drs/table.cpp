#include <array>

#include "formats/drs/drs.h"

namespace danwa {

std::span<const Format> drs_formats() {
  using namespace drs;
  static constexpr std::array formats = {
      Format{"clf", "clf", read_clf, write_clf, true},
      Format{"relative", "relative", read_relative, write_relative, true},
      Format{"sbn", "sbn", read_sbn, write_sbn, true},
      Format{.name = "pmb", .read = read_pmb},
      Format{.name = "box", .write = draw_boxes, .concatenates = true},
  };
  return formats;
}

}  // namespace danwa
