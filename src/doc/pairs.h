#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "danwa/document.h"

namespace danwa {

/// Whether the document is one that PairBuilder made, and so no running text.
bool is_table_of_pairs(const Document& document);

/// Makes a document of relations that come with a little text each. Each different text is a paragraph.
class PairBuilder {
 public:
  /// The relation's spans point into `context`, which is not empty.
  void add(const std::string& context, DiscourseRelation relation);

  Document finish(std::string id) &&;

 private:
  Document document_;
  std::unordered_map<std::string, std::size_t> starts_;
};

/// The document's relations, in their order, each with no more than the sentences that it touches or, without
/// sentences, the stretch that it touches. With `tabled` they are as a DISRPT table has them: the connective
/// is part of an argument, Arg1 comes first, and any words of the document have spaces between them.
Document pairs_apart(const Document& document, bool tabled = false);

}  // namespace danwa
