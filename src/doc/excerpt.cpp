#include "doc/excerpt.h"

#include <algorithm>
#include <functional>

namespace danwa {
namespace {

/// The items that reach into `window`, cut to it and counted from its start.
template <class Item, class SpanOf>
std::vector<Item> items_within(Span window, const std::vector<Item>& items, SpanOf span_of) {
  const auto whole = [&](const Item& item) -> Span { return std::invoke(span_of, item); };
  auto item =
      std::ranges::partition_point(items, [&](const Item& one) { return whole(one).end <= window.start; });
  std::vector<Item> kept;
  for (; item != items.end() && whole(*item).start < window.end; ++item) {
    Span& span = std::invoke(span_of, kept.emplace_back(*item));
    span = {std::max(span.start, window.start) - window.start, std::min(span.end, window.end) - window.start};
  }
  return kept;
}

}  // namespace

Document excerpt(const Document& document, int node) {
  const std::vector<RstNode>& nodes = document.rst.nodes;
  const RstNode& top = nodes[node];
  const Span window{document.edus[top.first].start, document.edus[top.last].end};
  Document part{.id = document.id,
                .model = document.model,
                .text = std::string(document.slice(window)),
                .paragraphs = items_within(window, document.paragraphs, &Paragraph::span),
                .markup = items_within(window, document.markup, &Markup::span),
                .sentences = items_within(window, document.sentences, std::identity()),
                .edus = items_within(window, document.edus, std::identity()),
                .meta = document.meta};
  part.rst.relation_types = document.rst.relation_types;
  part.rst.nodes.push_back({.last = top.last - top.first, .labels = top.labels});
  for (auto below = nodes.begin() + node + 1; below != nodes.end() && below->first <= top.last; ++below) {
    RstNode& copy = part.rst.nodes.emplace_back(*below);
    copy.first -= top.first;
    copy.last -= top.first;
    copy.parent -= node;
  }
  return part;
}

}  // namespace danwa
