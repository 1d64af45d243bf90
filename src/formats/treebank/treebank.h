#pragma once

#include "formats/format.h"

namespace danwa::treebank {

// The readers and writers of treebank_formats(); see formats/format.h for their contract.

std::vector<Document> read_dis(std::string_view text, const std::string& name, const ReadOptions& options);

std::vector<Document> read_conllu(std::string_view text, const std::string& name, const ReadOptions& options);

}  // namespace danwa::treebank
