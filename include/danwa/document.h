#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace danwa {

/// A half-open range of bytes in Document::text. JSON and Python count code points instead.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - start; }
  auto operator<=>(const Span&) const = default;
};

enum class BlockKind { prose, heading, list_item, quote, code, table };

/// A block of text. Each starts an EDU; a code block or a table is exactly one.
struct Paragraph {
  Span span;
  BlockKind kind = BlockKind::prose;
  int level = 0;  ///< 1 to 6 for a heading, else 0.

  bool operator==(const Paragraph&) const = default;
};

/// Source characters that are not prose: `**` reads as "", `&amp;` as "&", `<br>` as " ".
struct Markup {
  Span span;
  std::string reads_as = {};

  bool operator==(const Markup&) const = default;
};

enum class Role { root, nucleus, satellite };

inline constexpr int no_parent = -1;

/// A node over EDUs `first` to `last`, inclusive. It is a leaf if `first == last`.
struct RstNode {
  int first = 0;
  int last = 0;
  int parent = no_parent;  ///< An index into RstTree::nodes.
  Role role = Role::root;
  /// Empty on a root, "span" on the nucleus of a satellite, else the relation's name.
  std::string relation = {};
  /// From a parser: that these EDUs form a node, and that the parent joins its children as given.
  std::optional<float> span_probability = {};
  std::optional<float> label_probability = {};

  bool operator==(const RstNode&) const = default;
};

struct RelationType {
  std::string name;
  bool multinuclear = false;

  auto operator<=>(const RelationType&) const = default;
};

/// A relation outside the tree, between two of its nodes.
struct SecondaryEdge {
  int source = 0;
  int target = 0;
  std::string relation;

  bool operator==(const SecondaryEdge&) const = default;
};

/// What marks a relation in the text, such as a connective.
struct Signal {
  int source = 0;  ///< The node that bears the relation or, if `secondary`, the secondary edge.
  bool secondary = false;
  std::string type;
  std::string subtype;
  std::vector<Span> tokens = {};
  std::string status = {};

  bool operator==(const Signal&) const = default;
};

struct SignalType {
  std::string type;
  std::vector<std::string> subtypes;

  bool operator==(const SignalType&) const = default;
};

/// Nodes in preorder: a parent, then its children's subtrees from left to right. Each EDU has one leaf,
/// and every other node has two or more children. A parse is one binary tree; a treebank may have n-ary
/// nodes and several roots.
struct RstTree {
  std::vector<RstNode> nodes;
  std::vector<SecondaryEdge> secondary_edges = {};
  std::vector<Signal> signals = {};
  /// The inventories that the treebank or model declares, used or not.
  std::vector<RelationType> relation_types = {};
  std::vector<SignalType> signal_types = {};

  bool empty() const { return nodes.empty(); }
  bool operator==(const RstTree&) const = default;
};

/// A text and the layers that point into it. Each list of spans is in text order, without overlaps.
struct Document {
  std::string id = {};
  std::string model = {};  ///< The model that annotated it, if any.
  std::string text = {};   ///< Valid UTF-8: the input, unchanged but for a dropped BOM.
  std::vector<Paragraph> paragraphs = {};
  std::vector<Markup> markup = {};
  std::vector<Span> sentences = {};
  std::vector<Span> edus = {};
  RstTree rst = {};
  std::string meta = {};  ///< The user's own fields as a JSON object, or empty.

  std::string_view slice(Span span) const { return std::string_view(text).substr(span.start, span.size()); }
  bool operator==(const Document&) const = default;
};

}  // namespace danwa
