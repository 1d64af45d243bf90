#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/unicode.h"
#include "doc/tree.h"
#include "formats/treebank/target.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

// The layout is rstWeb's. It and rst2dep count attributes, so no element may have one more.
class Rs3Writer {
 public:
  Rs3Writer(const Document& document, bool rs4, Losses& losses)
      : target_(document, {.paragraphs = true, .signals = rs4, .secondary_edges = rs4}, losses),
        tree_(target_.tree()),
        rs4_(rs4) {}

  std::string write() && {
    out_ += "<rst>\n\t<header>\n";
    write_relations();
    if (rs4_) write_signal_types();
    out_ += "\t</header>\n\t<body>\n";
    lay_out();
    write_units();
    if (rs4_) write_signals(write_secondary_edges());
    out_ += "\t</body>\n</rst>\n";
    return target_.finish(std::move(out_));
  }

 private:
  // A segment or a group. Its id is its index plus one.
  struct Unit {
    bool multinuclear = false;
    int parent = no_parent;
    std::string_view relation = {};
  };

  template <class... Values>
  void put(fmt::format_string<Values...> pattern, Values&&... values) {
    out_ += fmt::format(pattern, std::forward<Values>(values)...);
  }

  std::string escaped(std::string_view text, bool in_attribute = false) {
    std::string xml;
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t start = at;
      const char32_t point = next_code_point(text, at);
      if (point == '&' || point == '<' || point == '>' || (point == '"' && in_attribute)) {
        xml += point == '&' ? "&amp;" : point == '<' ? "&lt;" : point == '>' ? "&gt;" : "&quot;";
      } else if (point == 0xFFFE || point == 0xFFFF) {
        xml += "\uFFFD";
        target_.lose("character(s) that XML forbids");
      } else {
        xml += text.substr(start, at - start);
      }
    }
    return xml;
  }

  std::string name(std::string_view text) {
    return text.empty() ? "" : escaped(target_.safe_name(text, ""), true);
  }

  void write_relations() {
    out_ += "\t\t<relations>\n";
    const auto declare = [&](std::string_view relation, bool multinuclear) {
      if (!(multinuclear ? multinuclear_ : mononuclear_).insert(relation).second) return;
      put("\t\t\t<rel name=\"{}\" type=\"{}\"/>\n", name(relation), multinuclear ? "multinuc" : "rst");
    };
    for (const RelationType& type : tree_.relation_types) declare(type.name, type.multinuclear);
    for (const RstNode& node : tree_.nodes) {
      if (node.role == Role::satellite || is_member(node)) declare(node.relation, is_member(node));
    }
    for (const SecondaryEdge& edge : tree_.secondary_edges) {
      if (rs4_ && !multinuclear_.contains(edge.relation)) declare(edge.relation, false);
    }
    // rstWeb needs one of each type.
    if (mononuclear_.empty())
      declare(multinuclear_.contains("elaboration") ? "comment" : "elaboration", false);
    if (multinuclear_.empty()) declare(mononuclear_.contains("joint") ? "list" : "joint", true);
    out_ += "\t\t</relations>\n";
  }

  void write_signal_types() {
    std::map<std::string_view, std::set<std::string_view>> types;
    for (const SignalType& type : tree_.signal_types)
      types[type.type].insert(type.subtypes.begin(), type.subtypes.end());
    for (const Signal& signal : tree_.signals) types[signal.type].insert(signal.subtype);
    if (types.empty()) return;
    out_ += "\t\t<sigtypes>\n";
    for (const auto& [type, subtypes] : types) {
      std::string list;
      for (const std::string_view subtype : subtypes) list += (list.empty() ? "" : ";") + name(subtype);
      put("\t\t\t<sig type=\"{}\" subtypes=\"{}\"/>\n", name(type), list);
    }
    out_ += "\t\t</sigtypes>\n";
  }

  int add_unit(Unit unit) {
    units_.push_back(unit);
    return static_cast<int>(units_.size()) - 1;
  }

  void lay_out() {
    units_.resize(target_.document().edus.size());
    for (const RstNode& node : tree_.nodes) {
      unit_of_.push_back(is_leaf(node) ? node.first : add_unit({}));
      if (node.role == Role::root) continue;
      units_[unit_of_.back()] = {false, unit_of_[node.parent], node.relation};
      if (is_member(node)) units_[unit_of_[node.parent]].multinuclear = true;
    }
    const Children children(tree_);
    for (int index = 0; index < std::ssize(tree_.nodes); ++index) {
      if (is_leaf(tree_.nodes[index])) continue;
      units_[unit_of_[index]].multinuclear ? check_members(children.of(index))
                                           : hang_satellites(children.of(index));
    }
  }

  void check_members(std::span<const int> members) {
    const auto relation = [&](int member) -> const std::string& { return tree_.nodes[member].relation; };
    if (members.size() == 2 ||
        std::ranges::count(members, relation(members[0]), relation) == std::ssize(members))
      return;
    target_.lose(
        "role(s) of a nucleus whose relation has both types and differs from its siblings'",
        std::ranges::count_if(members, [&](int member) { return mononuclear_.contains(relation(member)); }));
  }

  void hang_satellites(std::span<const int> children) {
    const auto satellite = [&](int child) { return tree_.nodes[child].role == Role::satellite; };
    int nucleus = unit_of_[*std::ranges::find_if_not(children, satellite)];
    // On a multinuclear group, a satellite whose relation is multinuclear too would be read as a nucleus.
    const auto ambiguous = [&](int child) { return multinuclear_.contains(tree_.nodes[child].relation); };
    if (units_[nucleus].multinuclear && std::ranges::any_of(children, ambiguous)) {
      const int between = add_unit({false, units_[nucleus].parent, span_relation});
      units_[std::exchange(nucleus, between)].parent = between;
    }
    for (const int child : children) {
      if (satellite(child)) units_[unit_of_[child]].parent = nucleus;
    }
  }

  void write_units() {
    for (std::size_t index = 0; index < units_.size(); ++index) {
      const Unit& unit = units_[index];
      const bool segment = index < target_.document().edus.size();
      append(out_, segment ? "\t\t<segment id=\"" : "\t\t<group id=\"", index + 1, '"');
      if (!segment) put(" type=\"{}\"", unit.multinuclear ? "multinuc" : "span");
      if (unit.parent != no_parent) put(R"( parent="{}" relname="{}")", unit.parent + 1, name(unit.relation));
      if (segment) {
        put(">{}{}</segment>\n", escaped(target_.edu_text(index)),
            target_.ends_paragraph(index) ? "\n\n" : "");
      } else {
        out_ += "/>\n";
      }
    }
  }

  // Returns their ids.
  std::vector<std::string> write_secondary_edges() {
    std::vector<std::string> ids;
    if (tree_.secondary_edges.empty()) return ids;
    std::map<std::pair<int, int>, int> uses;
    out_ += "\t\t<secedges>\n";
    for (const SecondaryEdge& edge : tree_.secondary_edges) {
      const int source = unit_of_[edge.source] + 1;
      const int target = unit_of_[edge.target] + 1;
      const int use = ++uses[{source, target}];
      ids.push_back(use == 1 ? fmt::format("{}-{}", source, target)
                             : fmt::format("{}-{}-{}", source, target, use));
      put("\t\t\t<secedge id=\"{}\" source=\"{}\" target=\"{}\" relname=\"{}\"/>\n", ids.back(), source,
          target, name(edge.relation));
    }
    out_ += "\t\t</secedges>\n";
    return ids;
  }

  void write_signals(const std::vector<std::string>& edge_ids) {
    if (tree_.signals.empty()) return;
    const auto words = target_.words().of(tree_.signals);
    out_ += "\t\t<signals>\n";
    for (std::size_t index = 0; index < words.size(); ++index) {
      const Signal& signal = tree_.signals[index];
      put("\t\t\t<signal source=\"{}\" type=\"{}\" subtype=\"{}\" tokens=\"",
          signal.secondary ? edge_ids[signal.source] : std::to_string(unit_of_[signal.source] + 1),
          name(signal.type), name(signal.subtype));
      for (const std::size_t word : words[index]) append(out_, out_.back() == '"' ? "" : ",", word + 1);
      if (!signal.status.empty()) put(R"(" status="{})", name(signal.status));
      out_ += "\"/>\n";
    }
    out_ += "\t\t</signals>\n";
  }

  Target target_;
  const RstTree& tree_;
  bool rs4_;
  std::string out_;
  std::set<std::string_view> mononuclear_, multinuclear_;
  std::vector<Unit> units_;
  std::vector<int> unit_of_;
};

}  // namespace

std::string write_rs3(const Document& document, const WriteOptions& /*options*/, Losses& losses) {
  return Rs3Writer(document, false, losses).write();
}

std::string write_rs4(const Document& document, const WriteOptions& /*options*/, Losses& losses) {
  return Rs3Writer(document, true, losses).write();
}

}  // namespace danwa::treebank
