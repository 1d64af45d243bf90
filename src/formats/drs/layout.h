#pragma once

#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa::drs {

/// A DRS on a grid of terminal columns and rows. All its text is displayable.
struct Layout {
  /// A box. Its lines run through the outermost cells.
  struct Frame {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    int rule = 0;  ///< The row between referents and conditions, counted from `top`.
    std::string title = {};
  };
  struct Line {
    int left = 0;
    int top = 0;
    std::string text;
  };

  std::vector<Frame> frames;
  std::vector<Line> lines;
  int width = 0;
  int height = 0;
};

/// The id and text, then the boxes, side by side as far as `width` allows. A box in the scope of an operator
/// stands inside the box that has the operator.
Layout layout_of(const Document& document, const Drs& drs, int width);

}  // namespace danwa::drs
