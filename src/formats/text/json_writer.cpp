#include <array>
#include <charconv>
#include <cmath>

#include "base/json_string.h"
#include "base/unicode.h"
#include "formats/text/json.h"

namespace danwa {
namespace {

class DocumentJson {
 public:
  explicit DocumentJson(const Document& document) : document_(document), points_(document.text) {}

  std::string line() && {
    constexpr std::size_t bytes_per_node = 160;
    json_.reserve(document_.text.size() * 9 / 8 +
                  (document_.rst.nodes.size() + document_.words.size() + 2) * bytes_per_node);
    number(R"({"format":)", json_format_version);
    string(R"(,"id":)", document_.id);
    string_if_any(R"(,"model":)", document_.model);
    string(R"(,"text":)", document_.text);
    list(R"(,"paragraphs":)", document_.paragraphs);
    list_if_any(R"(,"markup":)", document_.markup);
    list(R"(,"sentences":)", document_.sentences);
    list(R"(,"edus":)", document_.edus);
    list(R"(,"rst":)", document_.rst.nodes);
    list_if_any(R"(,"secondary_edges":)", document_.rst.secondary_edges);
    list_if_any(R"(,"signals":)", document_.rst.signals);
    list_if_any(R"(,"relation_types":)", document_.rst.relation_types);
    list_if_any(R"(,"signal_types":)", document_.rst.signal_types);
    list_if_any(R"(,"words":)", document_.words);
    list_if_any(R"(,"entities":)", document_.entities);
    list_if_any(R"(,"drs":)", document_.drs);
    list_if_any(R"(,"relations":)", document_.relations);
    if (!document_.meta.empty()) (json_ += R"(,"meta":)") += document_.meta;
    json_ += "}\n";
    return std::move(json_);
  }

 private:
  // Each of these writes `lead`, then the value.

  template <class Number>
  void number(std::string_view lead, Number value) {
    std::array<char, 24> digits;
    (json_ += lead).append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
  }

  void probability(std::string_view lead, std::optional<float> value) {
    if (!value || !std::isfinite(*value)) return;
    number(lead, *value);
    if (*value == 0 || *value == 1) json_ += ".0";
  }

  void string(std::string_view lead, std::string_view value) { append_json_string(json_ += lead, value); }

  void string_if_any(std::string_view lead, std::string_view value) {
    if (!value.empty()) string(lead, value);
  }

  template <class Item>
  void list(std::string_view lead, const std::vector<Item>& items) {
    (json_ += lead) += '[';
    for (const Item& item : items) {
      if (&item != items.data()) json_ += ',';
      write(item);
    }
    json_ += ']';
  }

  template <class Item>
  void list_if_any(std::string_view lead, const std::vector<Item>& items) {
    if (!items.empty()) list(lead, items);
  }

  void open_span(Span span) {
    number(R"({"start":)", points_.point_at(span.start));
    number(R"(,"end":)", points_.point_at(span.end));
  }

  void write(const std::string& name) { append_json_string(json_, name); }
  void write(const RelationType& type) { write(type.name + (type.multinuclear ? "_m" : "_r")); }

  void write(Span span) {
    open_span(span);
    json_ += '}';
  }

  void write(const Paragraph& paragraph) {
    open_span(paragraph.span);
    if (paragraph.kind != BlockKind::prose)
      string(R"(,"kind":)", block_kind_names[static_cast<int>(paragraph.kind)]);
    if (paragraph.level != 0) number(R"(,"level":)", paragraph.level);
    json_ += '}';
  }

  void write(const Markup& markup) {
    open_span(markup.span);
    string_if_any(R"(,"reads_as":)", markup.reads_as);
    json_ += '}';
  }

  void write(const RstNode& node) {
    number(R"({"first":)", node.first);
    number(R"(,"last":)", node.last);
    if (node.parent == no_parent) {
      json_ += R"(,"parent":null)";
    } else {
      number(R"(,"parent":)", node.parent);
    }
    string(R"(,"role":)", json_role_names[static_cast<int>(node.role)]);
    string_if_any(R"(,"relation":)", node.relation);
    probability(R"(,"span_probability":)", node.span_probability);
    probability(R"(,"label_probability":)", node.label_probability);
    list_if_any(R"(,"labels":)", node.labels);
    json_ += '}';
  }

  void write(const LabelChoice& label) {
    string(R"({"nuclearity":)", label.nuclearity);
    string(R"(,"relation":)", label.relation);
    probability(R"(,"probability":)", label.probability);
    json_ += '}';
  }

  void write(const SecondaryEdge& edge) {
    number(R"({"source":)", edge.source);
    number(R"(,"target":)", edge.target);
    string(R"(,"relation":)", edge.relation);
    json_ += '}';
  }

  void write(const Signal& signal) {
    number(R"({"source":)", signal.source);
    if (signal.secondary) json_ += R"(,"secondary":true)";
    string(R"(,"type":)", signal.type);
    string(R"(,"subtype":)", signal.subtype);
    list(R"(,"tokens":)", signal.tokens);
    string_if_any(R"(,"status":)", signal.status);
    json_ += '}';
  }

  void write(const SignalType& type) {
    string(R"({"type":)", type.type);
    list(R"(,"subtypes":)", type.subtypes);
    json_ += '}';
  }

  void write(const Word& word) {
    open_span(word.span);
    string_if_any(R"(,"form":)", word.form);
    string_if_any(R"(,"lemma":)", word.lemma);
    string_if_any(R"(,"upos":)", word.upos);
    string_if_any(R"(,"xpos":)", word.xpos);
    string_if_any(R"(,"features":)", word.features);
    if (word.head == no_head) {
      json_ += R"(,"head":null)";
    } else {
      number(R"(,"head":)", word.head);
    }
    string_if_any(R"(,"relation":)", word.relation);
    if (word.continues_token) json_ += R"(,"continues_token":true)";
    json_ += '}';
  }

  void write(const Mention& mention) {
    number(R"({"first":)", mention.first);
    number(R"(,"last":)", mention.last);
    number(R"(,"head":)", mention.head);
    json_ += '}';
  }

  void write(const Entity& entity) {
    list(R"({"mentions":)", entity.mentions);
    string_if_any(R"(,"type":)", entity.type);
    json_ += '}';
  }

  void write(const Clause& clause) {
    list(R"({"fields":)", clause.fields);
    list_if_any(R"(,"words":)", clause.words);
    json_ += '}';
  }

  void write(const Drs& drs) {
    open_span(drs.span);
    string_if_any(R"(,"id":)", drs.id);
    if (drs.sbn) json_ += R"(,"sbn":true)";
    list(R"(,"clauses":)", drs.clauses);
    json_ += '}';
  }

  void write(const DiscourseRelation& relation) {
    string(R"({"type":)", relation.type);
    list(R"(,"senses":)", relation.senses);
    list(R"(,"arg1":)", relation.arg1);
    list(R"(,"arg2":)", relation.arg2);
    list_if_any(R"(,"connective":)", relation.connective);
    string_if_any(R"(,"inferred":)", relation.inferred);
    probability(R"(,"probability":)", relation.probability);
    probability(R"(,"sense_probability":)", relation.sense_probability);
    json_ += '}';
  }

  const Document& document_;
  CodePointIndex points_;
  std::string json_;
};

}  // namespace

std::string write_json(const Document& document, const WriteOptions&, Losses& losses) {
  losses.insert(losses.end(), document.unread.begin(), document.unread.end());
  return DocumentJson(document).line();
}

}  // namespace danwa
