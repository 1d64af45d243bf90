#pragma once

#include "cli/options.h"

namespace danwa::cli {

/// Runs a batch for a verb that works on trees. A document that has one keeps it, and the model is loaded
/// only for the first that has none.
int write_from_trees(const Arguments& arguments, const OutputKind& kind, const Render& render);

}  // namespace danwa::cli
