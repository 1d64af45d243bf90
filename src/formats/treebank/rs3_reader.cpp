#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <unordered_map>
#include <utility>

#include "base/characters.h"
#include "base/decoding.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/tree.h"
#include "formats/treebank/source.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

// Gathers the text below an element, whatever tags it stands in.
struct TextGatherer : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    text += node.value();
    return true;
  }

  std::string text;
};

// In rs3 a satellite's parent is its nucleus, and a group of type "span" stands over the two. Here the two
// become siblings below a new node, to which such a group, left with one child, gives way.
class Rs3Reader {
 public:
  explicit Rs3Reader(Source source)
      : source_(source), has_references_(source.text.find("&#") != std::string::npos) {}

  Document read() && {
    const pugi::xml_node root = parse();
    read_header(root.child("header"));
    const pugi::xml_node body = root.child("body");
    read_units(body);
    attach_units();
    read_secondary_edges(body.child("secedges"));
    read_signals(body.child("signals"));
    document_.rst = std::move(builder_).build([&](int node, const std::string& fault) {
      fail(units_[node < std::ssize(units_) ? node : wrapped_[node - units_.size()]].element, fault);
    });
    return std::move(document_);
  }

 private:
  struct Declared {
    bool mononuclear = false;
    bool multinuclear = false;
  };

  // A segment or a group. Its index is that of its node.
  struct Unit {
    pugi::xml_node element;
    int top = 0;  // The node over it and its satellites.
    int parent = no_parent;
    std::string_view relation = {};
    Declared declared = {};
    bool has_span = false;
    bool has_repeated_relation = false;
  };

  pugi::xml_node parse() {
    const pugi::xml_parse_result result =
        xml_.load_buffer(source_.text.data(), source_.text.size(),
                         pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (!result) {
      source_.fail(
          source_.text.data() + result.offset,
          fmt::format("this is not well-formed XML ({}); the file may be cut off, or have a bare < or "
                      "a tag that is not closed",
                      lower_case(result.description())));
    }
    const pugi::xml_node root = xml_.document_element();
    if (std::string_view(root.name()) != "rst" || root.child("body").empty()) {
      fail(root, "is not <rst> with a <body>; is this an rs3 file?");
    }
    if (const pugi::xml_node more = root.next_sibling(); more.type() == pugi::node_element) {
      fail(more, "follows the end of the first <rst>; keep one document in a file");
    }
    return root;
  }

  [[noreturn]] void fail(pugi::xml_node element, std::string_view fault) const {
    const std::string_view id = element.attribute("id").value();
    const std::string name = in_quotes(fmt::format("{}{}{}", element.name(), id.empty() ? "" : " ", id));
    source_.fail(source_.text.data() + element.offset_debug(),
                 fmt::format("{} {}", name.substr(1, name.size() - 2), fault));
  }

  // pugixml turns any number in a reference such as &#xD800; into bytes.
  std::string_view checked(pugi::xml_node element, std::string_view text) const {
    try {
      if (has_references_) check_utf8(text, "");
    } catch (const InputError&) {
      fail(element, "has a reference to a character that does not exist; correct or remove it");
    }
    return text;
  }

  std::string_view value(pugi::xml_node element, const char* attribute) const {
    return trim(checked(element, element.attribute(attribute).value()));
  }

  void read_header(pugi::xml_node header) {
    RstTree& tree = builder_.draft();
    for (const pugi::xml_node relation : header.child("relations").children("rel")) {
      const std::string_view name = value(relation, "name");
      if (name.empty() || name == span_relation) continue;
      // RSTTool's schemas have no type. Their parts are equals, as nuclei are.
      const bool multinuclear = lower_case(value(relation, "type")) != "rst";
      bool& known = multinuclear ? declared_[name].multinuclear : declared_[name].mononuclear;
      if (!std::exchange(known, true)) tree.relation_types.push_back({std::string(name), multinuclear});
    }
    for (const pugi::xml_node signal : header.child("sigtypes").children("sig")) {
      SignalType& type = tree.signal_types.emplace_back(SignalType{std::string(value(signal, "type")), {}});
      for (std::string_view rest = value(signal, "subtypes"); !rest.empty();) {
        type.subtypes.emplace_back(take_until(rest, ';'));
      }
    }
  }

  // The order of the file is the order of the text, whatever the ids.
  void read_units(pugi::xml_node body) {
    TextBuilder text(document_);
    const bool marks = body.child("signals").first_child().empty();  // Signals count <P> as a token.
    for (pugi::xml_node element : body.children()) {
      const std::string_view kind = element.name();
      if (kind != "segment" && kind != "group") continue;
      TextGatherer gathered;
      if (kind == "segment") element.traverse(gathered);
      // A segment without text is a group that stays empty: RSTTool leaves them behind.
      const int node = text.add_edu(checked(element, gathered.text), marks)
                           ? builder_.add_leaf(static_cast<int>(document_.edus.size()) - 1)
                           : builder_.add_group();
      units_.push_back({element, node});
      const std::string_view id = value(element, "id");
      if (id.empty()) fail(element, "has no id; give it one");
      if (!ids_.emplace(id, node).second) fail(element, "has the id of an earlier one; give each its own");
    }
  }

  int unit_named(pugi::xml_node element, const char* attribute) const {
    const auto found = ids_.find(value(element, attribute));
    if (found == ids_.end()) {
      fail(element, fmt::format("names {} {}, which does not exist; correct the id", attribute,
                                in_quotes(value(element, attribute))));
    }
    return found->second;
  }

  void find_parent(Unit& unit) {
    const std::string_view parent = value(unit.element, "parent");
    if (parent.empty() || (parent == "0" && !ids_.contains(parent))) return;
    unit.parent = unit_named(unit.element, "parent");
    unit.relation = value(unit.element, "relname");
    if (unit.relation.empty()) fail(unit.element, "has a parent but no relname; add one");
    if (unit.relation == span_relation) {
      if (!is_group(units_[unit.parent]))
        fail(unit.element, "is the span of a segment; give it a group as parent");
      units_[unit.parent].has_span = value(units_[unit.parent].element, "type") != "multinuc";
      return;
    }
    const auto declared = declared_.find(unit.relation);
    if (declared == declared_.end()) {
      fail(unit.element,
           fmt::format("has the relation {}, which the header does not declare; add a <rel> for it",
                       in_quotes(unit.relation)));
    }
    unit.declared = declared->second;
    if (unit.declared.multinuclear && ++uses_[{unit.parent, unit.relation}] > 1) {
      units_[unit.parent].has_repeated_relation = true;
    }
  }

  static bool is_group(const Unit& unit) { return std::string_view(unit.element.name()) == "group"; }

  // A group's type may be wrong, so the relations decide. One that is declared both ways makes a nucleus,
  // unless it stands alone beside a multinuclear relation that several children have.
  bool is_nucleus(const Unit& unit) const {
    const Unit& parent = units_[unit.parent];
    if (unit.relation == span_relation) return true;
    if (!unit.declared.multinuclear || !is_group(parent) || parent.has_span) return false;
    return !unit.declared.mononuclear || !parent.has_repeated_relation ||
           uses_.at({unit.parent, unit.relation}) > 1;
  }

  void attach_units() {
    for (Unit& unit : units_) find_parent(unit);
    for (const Unit& unit : units_) {
      if (unit.parent == no_parent || is_nucleus(unit) || units_[unit.parent].top != unit.parent) continue;
      units_[unit.parent].top = builder_.wrap(unit.parent);
      wrapped_.push_back(unit.parent);
    }
    for (const Unit& unit : units_) {
      if (unit.parent == no_parent) continue;
      const bool nucleus = is_nucleus(unit);
      builder_.attach(unit.top, nucleus ? unit.parent : units_[unit.parent].top,
                      nucleus ? Role::nucleus : Role::satellite, std::string(unit.relation));
    }
  }

  // The node that bears a unit's relation.
  int node_named(pugi::xml_node element, const char* attribute) const {
    const int unit = unit_named(element, attribute);
    return units_[unit].relation == span_relation ? unit : units_[unit].top;
  }

  void read_secondary_edges(pugi::xml_node list) {
    std::vector<SecondaryEdge>& edges = builder_.draft().secondary_edges;
    for (const pugi::xml_node edge : list.children("secedge")) {
      if (value(edge, "relname").empty()) fail(edge, "has no relname; add one");
      edge_ids_.emplace(value(edge, "id"), static_cast<int>(edges.size()));
      edges.push_back(
          {node_named(edge, "source"), node_named(edge, "target"), std::string(value(edge, "relname"))});
    }
  }

  void read_signals(pugi::xml_node list) {
    if (list.empty()) return;
    const std::vector<Span> words = word_spans(document_.text);
    for (const pugi::xml_node element : list.children("signal")) {
      const auto edge = edge_ids_.find(value(element, "source"));
      const bool secondary = edge != edge_ids_.end() && !ids_.contains(edge->first);
      Signal signal{secondary ? edge->second : node_named(element, "source"), secondary,
                    std::string(value(element, "type")), std::string(value(element, "subtype"))};
      signal.status = value(element, "status");
      for (std::string_view rest = value(element, "tokens"); !rest.empty();) {
        const std::string_view digits = trim(take_until(rest, ','));
        const int number = number_in(digits).value_or(0);
        if (number < 1 || number > std::ssize(words)) {
          fail(element,
               fmt::format("names token {}; give numbers from 1 to {}", in_quotes(digits), words.size()));
        }
        signal.tokens.push_back(words[number - 1]);
      }
      builder_.draft().signals.push_back(std::move(signal));
    }
  }

  Source source_;
  bool has_references_;
  pugi::xml_document xml_;
  Document document_;
  TreeBuilder builder_;
  std::vector<Unit> units_;
  std::vector<int> wrapped_;  // For each node after the units', the unit below it.
  std::unordered_map<std::string_view, Declared> declared_;
  std::map<std::pair<int, std::string_view>, int> uses_;  // Of multinuclear relations, by parent.
  std::unordered_map<std::string_view, int> ids_, edge_ids_;
};

}  // namespace

std::vector<Document> read_rs3(std::string_view text, const std::string& name,
                               const ReadOptions& /*options*/) {
  return only(Rs3Reader({text, name}).read());
}

}  // namespace danwa::treebank
