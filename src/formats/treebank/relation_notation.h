#pragma once

#include <string>
#include <vector>

#include "formats/treebank/source.h"
#include "formats/treebank/target.h"

// GUM writes a discourse relation in CoNLL-U's last column as PDTB=type:sense:connective:words:words:words,
// where the words are those of the connective and the arguments, numbered through the document. A second
// sense repeats the rest, after a semicolon.

namespace danwa::treebank {

/// `marks` are the values of PDTB=, as views into the source.
std::vector<DiscourseRelation> relations_in(Source source, const std::vector<std::string_view>& marks,
                                            const std::vector<Span>& words);

/// The value of PDTB= for each of the target's words; empty for most.
std::vector<std::string> relation_marks(Target& target);

}  // namespace danwa::treebank
