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

/// One way in which a node may join its two children.
struct LabelChoice {
  std::string nuclearity;  ///< "NS", "SN" or "NN".
  std::string relation;
  float probability = 0;

  bool operator==(const LabelChoice&) const = default;
};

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
  /// From a parser, if asked for: the likeliest labels of this node's own split, the best first.
  std::vector<LabelChoice> labels = {};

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

inline constexpr int no_head = -1;

/// A syntactic word, as in Universal Dependencies. It lies in a sentence. Empty text is CoNLL-U's `_`.
struct Word {
  /// The words of a token that cannot be cut between them, such as German "zum", share its span.
  Span span;
  std::string form = {};  ///< Empty if it is the text of the span.
  std::string lemma = {};
  std::string upos = {};
  std::string xpos = {};
  std::string features = {};
  int head = no_head;            ///< An index into Document::words, in the same sentence.
  std::string relation = {};     ///< Without a head, "root" or, if the sentence is not parsed, empty.
  bool continues_token = false;  ///< It is a later word of a multiword token, as "n't" is of "don't".

  bool operator==(const Word&) const = default;
};

/// Words `first` to `last`, inclusive, as indices into Document::words.
struct Mention {
  int first = 0;
  int last = 0;
  int head = 0;

  auto operator<=>(const Mention&) const = default;
};

/// The mentions of one thing, in text order.
struct Entity {
  std::vector<Mention> mentions;
  std::string type = {};

  bool operator==(const Entity&) const = default;
};

/// A line of a DRS in clause form: `b1 Agent e1 x1` has four fields. Constants keep their quotes.
struct Clause {
  std::vector<std::string> fields;
  std::vector<Span> words = {};  ///< Where it comes from, if that is known.

  bool operator==(const Clause&) const = default;
};

/// The Discourse Representation Structure of a stretch of text.
struct Drs {
  Span span;  ///< Empty if the text is not known.
  std::vector<Clause> clauses;
  std::string id = {};  ///< Its name in a corpus, such as "p00/d1962".
  /// It follows the conventions of Simplified Box Notation (PMB 5), not those of clause files.
  bool sbn = false;

  bool operator==(const Drs&) const = default;
};

/// A relation between two stretches of text, as in the Penn Discourse Treebank. Each list of spans is in text
/// order, and neither argument is empty.
struct DiscourseRelation {
  std::string type;  ///< "Explicit", "Implicit", "EntRel", "NoRel", "AltLex", ...; empty if it is not known.
  std::vector<Span> arg1;
  std::vector<Span> arg2;  ///< The one that a connective belongs to.
  std::vector<Span> connective = {};
  std::vector<std::string> senses = {};  ///< Such as "Contingency.Cause.Reason".
  std::string inferred = {};             ///< The connective that an annotator would put in.
  /// From a parser: that there is a relation of this type here, and that its sense is right to the second
  /// level.
  std::optional<float> probability = {};
  std::optional<float> sense_probability = {};

  bool operator==(const DiscourseRelation&) const = default;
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
  std::vector<Word> words = {};
  std::vector<Entity> entities = {};
  std::vector<Drs> drs = {};
  std::vector<DiscourseRelation> relations = {};
  /// What its file had that no layer holds, in phrases such as "2 empty nodes". Writing reports them as lost.
  std::vector<std::string> unread = {};

  std::string_view slice(Span span) const { return std::string_view(text).substr(span.start, span.size()); }
  bool operator==(const Document&) const = default;
};

}  // namespace danwa
