#include <array>

#include "formats/drawing/drawing.h"

namespace danwa {

std::span<const Format> drawing_formats() {
  static constexpr std::array formats = {Format{.name = "tree", .write = draw_tree, .concatenates = true},
                                         Format{.name = "svg", .write = draw_svg},
                                         Format{.name = "html", .write = draw_html}};
  return formats;
}

}  // namespace danwa
