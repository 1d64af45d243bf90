#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "danwa/document.h"

namespace danwa {

/// A table from relation names to other names. Letter case does not matter in what is looked up, nor do
/// RST-DT's endings -e, -n and -s, and a name that the table gives maps to itself.
class RelationMap {
 public:
  /// "rstdt18": GUM's and RST-DT's relations to the 18 classes of RST-DT (Carlson and Marcu 2001; Liu and
  /// Zeldes 2023). "gum15": GUM's relations to its own 15 classes. Anything else is the path of a table.
  /// Throws UsageError if it is neither.
  static RelationMap named(const std::string& name_or_path);

  /// `table` has an old and a new name on each line, with a tab, comma, semicolon or spaces between them;
  /// `#` starts a comment line. Errors begin with `name`.
  RelationMap(std::string_view table, std::string name);

  /// Throws InputError for a relation that the table lacks.
  const std::string& operator()(std::string_view relation) const;

  /// Renames the relations of nodes and secondary edges, and the declared ones. A declared relation that the
  /// tree does not use may be missing from the table; it is dropped.
  void apply(RstTree& tree) const;

 private:
  const std::string* find(std::string_view relation) const;

  std::string name_;
  std::map<std::string, std::string, std::less<>> names_;
};

/// GUM's 32 relations, in alphabetical order.
std::vector<std::string_view> gum_relations();

}  // namespace danwa
