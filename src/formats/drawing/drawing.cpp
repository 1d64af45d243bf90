#include "formats/drawing/drawing.h"

#include <fmt/core.h>

#include <algorithm>

#include "doc/prose.h"
#include "doc/tree.h"
#include "formats/drawing/lettering.h"

namespace danwa {

RstTree tree_to_draw(const Document& document, Losses& losses) {
  if (!document.rst.signals.empty()) losses.push_back(fmt::format("{} signals", document.rst.signals.size()));
  RstTree tree{document.rst.nodes, document.rst.secondary_edges};
  if (!tree.empty()) return tree;
  for (int edu = 0; edu < static_cast<int>(document.edus.size()); ++edu) tree.nodes.push_back({edu, edu});
  return tree;
}

std::string range_of(const RstNode& node) {
  return is_leaf(node) ? std::to_string(node.first + 1) : fmt::format("{}–{}", node.first + 1, node.last + 1);
}

std::string count_of_edus(const Document& document) {
  const std::size_t count = document.edus.size();
  return count == 0 ? "no EDUs" : count == 1 ? "1 EDU" : fmt::format("{} EDUs", count);
}

int hue_of(std::string_view relation) {
  unsigned sum = 0;
  // These numbers spread the commonest classes evenly.
  for (const unsigned char letter : relation.substr(0, relation.find('-'))) {
    sum = (sum * 916 + letter) % 1009;
  }
  return static_cast<int>(sum % 6);
}

bool reads_right_to_left(const Document& document) {
  const auto turned = [&](Span edu) { return is_right_to_left(prose(document, edu)); };
  return 2 * std::ranges::count_if(document.edus, turned) > std::ssize(document.edus);
}

}  // namespace danwa
