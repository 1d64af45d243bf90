#pragma once

#include <functional>
#include <string>
#include <vector>

#include "danwa/formats.h"
#include "formats/treebank/source.h"

// DISRPT tables whose rows are discourse relations. Each row stands alone, with the sentences that it quotes.

namespace danwa::treebank {

/// A document for each `doc`, with the senses of `orig_label`. Rows that differ in it alone are one relation.
std::vector<Document> read_gold_pairs(std::string_view text, const std::string& name,
                                      const ReadOptions& options);
/// The same with those of `label`, which is the column that a system fills.
std::vector<Document> read_predicted_pairs(std::string_view text, const std::string& name,
                                           const ReadOptions& options);

/// The table as it is but for `label`, which becomes the second level of the sense that `classify` gives to
/// the row's relation. It gets a document that has one for each row, without senses.
std::string relabelled(Source source, const std::function<void(Document&)>& classify);

}  // namespace danwa::treebank
