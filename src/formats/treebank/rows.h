#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "doc/dependencies.h"
#include "formats/treebank/signal_notation.h"

namespace danwa::treebank {

/// What rsd and CoNLL-U say about one EDU. `Text` is a view into the source, or a string for a writer.
template <class Text>
struct Row {
  /// A secondary edge from a node that this EDU heads to one that `target` heads.
  struct Edge {
    int target = 0;
    int source_height = 0;
    int target_height = 0;
    Text relation = {};
    Text signals = {};
  };

  Dependency dependency = {};
  Text signals = {};
  std::vector<Edge> edges = {};
  const char* place = nullptr;
};

using ReadRow = Row<std::string_view>;
using WrittenRow = Row<std::string>;

/// A row for each EDU, with names that are safe in the notation. What the rows cannot tell is reported.
std::vector<WrittenRow> rows_of(Target& target, DependencyScheme scheme, Notation notation);

/// Reads the cells of a dependency; `head` counts from 1, and is 0 for a root. A relation may end in _m or
/// _r.
Dependency dependency_in(Source source, std::string_view head, std::string_view relation,
                         std::string_view height);

/// Reads the cells of a secondary edge.
ReadRow::Edge edge_in(Source source, std::string_view target, std::string_view relation,
                      std::string_view rest);

/// Checks that `id` is the number of the EDU after `before` others.
void expect_id(Source source, std::string_view id, std::size_t before);

/// The tree of the rows. Fails for a missing head, a cycle or dependencies that cross.
RstTree tree_of_rows(Source source, const std::vector<ReadRow>& rows, DependencyScheme scheme,
                     SignalReader signals);

}  // namespace danwa::treebank
