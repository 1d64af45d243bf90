#pragma once

#include <string>
#include <vector>

#include "pipeline/inputs.h"

namespace danwa {

/// The documents of a file or folder or, if `split` is "train", "dev" or "test", of that part of a corpus.
/// `note` hears what was left out.
std::vector<Document> read_scored(const std::string& path, const std::string& split,
                                  const ReadOptions& options, const Report& note);

}  // namespace danwa
