#pragma once

#include "danwa/document.h"

namespace danwa {

/// Gives every inner node two children. Nuclei branch right, and a nucleus takes its satellites from the
/// inside out, those on the left first: S N S becomes ((S N) S). Several roots stay several. Signals and
/// secondary edges stay with their nodes.
RstTree binarise(const RstTree& tree);

/// Undoes right branching: a last nucleus whose own nuclei have the same relation gives way to them.
RstTree flatten(const RstTree& tree);

}  // namespace danwa
