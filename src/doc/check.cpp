#include "doc/check.h"

#include <fmt/core.h>

#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/tree.h"

namespace danwa {
namespace {

class Checker {
 public:
  Checker(const Document& document, const std::string& place) : document_(document), place_(place) {}

  void layers() const {
    ordered("paragraph", document_.paragraphs, [](const Paragraph& paragraph) { return paragraph.span; });
    ordered("markup", document_.markup, [](const Markup& markup) { return markup.span; });
    ordered("sentence", document_.sentences, std::identity());
    ordered("EDU", document_.edus, std::identity());
    for (std::size_t index = 0; index < document_.paragraphs.size(); ++index) {
      const auto& [span, kind, level] = document_.paragraphs[index];
      if (kind == BlockKind::heading ? level < 1 || level > 6 : level != 0) {
        fail("paragraph", index, "has a wrong level; give 1 to 6 for a heading and none otherwise");
      }
    }
  }

  // In preorder a node starts at the first EDU without a leaf, and its parent is the innermost open node.
  void shape() const {
    const std::vector<RstNode>& nodes = document_.rst.nodes;
    const auto edus = std::ssize(document_.edus);
    std::vector<int> open = {no_parent};
    int next = 0;
    for (int index = 0; index < std::ssize(nodes); ++index) {
      const RstNode& node = nodes[index];
      if (node.first < 0 || node.last < node.first || node.last >= edus) {
        fail("node", index,
             fmt::format("covers EDUs {} to {}; keep it within the {} EDUs", node.first, node.last, edus));
      }
      if (node.first != next || node.parent != open.back()) {
        fail("node", index, "is out of place; list each parent, then its children from left to right");
      }
      if (node.parent != no_parent) {
        const RstNode& parent = nodes[node.parent];
        if (node.last > parent.last || (node.first == parent.first && node.last == parent.last)) {
          fail("node", index, "is not smaller than its parent; correct the range of either");
        }
      }
      for (const auto& probability : {node.span_probability, node.label_probability}) {
        if (probability && !(*probability >= 0 && *probability <= 1)) {
          fail("node", index, "has a probability outside 0 to 1; correct it or leave it out");
        }
      }
      open.push_back(index);
      if (is_leaf(node)) ++next;
      while (open.back() != no_parent && nodes[open.back()].last < next) open.pop_back();
    }
    if (!nodes.empty() && next < edus) fail("EDU", next, "has no leaf in the tree; add one");
    check_roles(document_.rst, [&](int node, const std::string& fault) { fail("node", node, fault); });
  }

  void marks() const {
    const RstTree& tree = document_.rst;
    const auto among = [](int index, const auto& list) { return index >= 0 && index < std::ssize(list); };
    for (std::size_t index = 0; index < tree.secondary_edges.size(); ++index) {
      const SecondaryEdge& edge = tree.secondary_edges[index];
      if (!among(edge.source, tree.nodes) || !among(edge.target, tree.nodes)) {
        fail("secondary edge", index, "names a node that does not exist; correct its ends");
      }
      if (edge.relation.empty()) fail("secondary edge", index, "has no relation; name one");
    }
    for (std::size_t index = 0; index < tree.signals.size(); ++index) {
      const Signal& signal = tree.signals[index];
      if (!(signal.secondary ? among(signal.source, tree.secondary_edges)
                             : among(signal.source, tree.nodes))) {
        fail("signal", index, "names a source that does not exist; correct it");
      }
      for (const Span token : signal.tokens) inside("signal", index, token);
    }
  }

 private:
  [[noreturn]] void fail(std::string_view kind, std::size_t index, std::string_view fault) const {
    throw InputError(fmt::format("{}: {} {} {}", place_, kind, index, fault));
  }

  void inside(std::string_view kind, std::size_t index, Span span) const {
    const std::string& text = document_.text;
    if (span.start >= span.end) fail(kind, index, "is empty; its end must lie after its start");
    if (span.end > text.size()) fail(kind, index, "ends after the text; correct its offsets");
    if (!starts_code_point(text[span.start]) || !starts_code_point(text[span.end])) {
      fail(kind, index, "starts or ends inside a character; correct its offsets");
    }
  }

  template <class Item, class SpanOf>
  void ordered(std::string_view kind, const std::vector<Item>& items, SpanOf span_of) const {
    std::size_t reached = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
      const Span span = span_of(items[index]);
      inside(kind, index, span);
      if (span.start < reached) fail(kind, index, "starts before the last one ends; list them in text order");
      reached = span.end;
    }
  }

  const Document& document_;
  const std::string& place_;
};

}  // namespace

void check(const Document& document, const std::string& place) {
  const Checker checker(document, place);
  checker.layers();
  checker.shape();
  checker.marks();
}

}  // namespace danwa
