#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <utility>

#include "base/json_string.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/check.h"
#include "doc/prose.h"
#include "doc/relations.h"
#include "formats/text/json.h"
#include "formats/text/json_value.h"
#include "formats/text/paragraphs.h"
#include "formats/text/plain.h"

namespace danwa {
namespace {

constexpr std::string_view document_keys =
    "format id model text paragraphs markup sentences edus rst secondary_edges signals relation_types "
    "signal_types words entities drs relations meta";

/// Adds a member to a JSON object, which may be empty.
void add_to_meta(std::string& meta, JsonValue member) {
  if (meta.empty()) {
    meta = "{";
  } else {
    meta.back() = ',';
  }
  append_json_string(meta, member.key());
  member.append_to(meta += ':');
  meta += '}';
}

std::string id_in(JsonValue object, const std::string& field, const std::string& place) {
  const auto id = object.find(field);
  if (!id) return {};
  if (id->kind() == JsonKind::string || id->kind() == JsonKind::number) return std::string(id->text());
  throw InputError(
      fmt::format("{}: the field {} is neither a string nor a number; name another with --id-field", place,
                  json_string(field)));
}

/// A user's own record: plain text in one field.
Document document_of_record(JsonValue record, const std::string& place, const ReadOptions& options) {
  const auto text = record.find(options.text_field);
  if (!text || text->kind() != JsonKind::string) {
    std::string candidates;
    for (const JsonValue member : record) {
      if (member.kind() != JsonKind::string || candidates.size() + member.key().size() > 100) continue;
      append_json_string(candidates += candidates.empty() ? ", one of " : ", ", member.key());
    }
    throw InputError(
        fmt::format("{}: no string in the field {}; name the field that has the text with --text-field{}",
                    place, json_string(options.text_field), candidates));
  }
  Document document = read_plain_text(std::string(text->text()), options.paragraphs);
  document.id = id_in(record, options.id_field, place);
  for (const JsonValue member : record) {
    if (member.key() != options.text_field && member.key() != options.id_field)
      add_to_meta(document.meta, member);
  }
  return document;
}

/// Reads the layers of a document that write_json() wrote.
class LayerReader {
 public:
  LayerReader(Document& document, const std::string& place)
      : document_(document), points_(document.text), place_(place) {}

  void read_layers(JsonValue object) {
    if (object.find("model")) document_.model = string(object, "model");
    layer(object, "paragraphs", document_.paragraphs);
    layer(object, "markup", document_.markup);
    layer(object, "sentences", document_.sentences);
    layer(object, "edus", document_.edus);
    layer(object, "rst", document_.rst.nodes);
    layer(object, "secondary_edges", document_.rst.secondary_edges);
    layer(object, "signals", document_.rst.signals);
    layer(object, "relation_types", document_.rst.relation_types);
    layer(object, "signal_types", document_.rst.signal_types);
    layer(object, "words", document_.words);
    layer(object, "entities", document_.entities);
    layer(object, "drs", document_.drs);
    layer(object, "relations", document_.relations);
    if (const auto meta = object.find("meta")) {
      if (meta->kind() != JsonKind::object) fail("meta", "must be an object");
      for (const JsonValue member : *meta) add_to_meta(document_.meta, member);
    }
    static const std::vector<std::string_view> known = split_words(document_keys);
    for (const JsonValue member : object) {
      // A graph follows from the layers, and is made anew when it is asked for.
      if (member.key() == "graph" && member.kind() == JsonKind::object && member.find("multigraph")) continue;
      if (std::ranges::count(known, member.key()) == 0) add_to_meta(document_.meta, member);
    }
  }

 private:
  [[noreturn]] void fail(std::string_view key, std::string_view fault) const {
    const std::string item =
        layer_.empty() ? "" : fmt::format("{}[{}]{}", layer_, index_, key.empty() ? "" : ".");
    throw InputError(
        fmt::format("{}: {}{} {}; correct it or write the file again", place_, item, key, fault));
  }

  template <class Item>
  void layer(JsonValue object, std::string_view key, std::vector<Item>& items) {
    for (const JsonValue value : elements(object, key)) {
      layer_ = key;
      index_ = items.size();
      read(value, items.emplace_back());
    }
    layer_ = {};
  }

  std::vector<JsonValue> elements(JsonValue object, std::string_view key) const {
    const auto array = object.find(key);
    if (!array) return {};
    if (array->kind() != JsonKind::array) fail(key, "must be an array");
    std::vector<JsonValue> values;
    for (const JsonValue value : *array) values.push_back(value);
    return values;
  }

  template <class Number>
  Number number(JsonValue object, std::string_view key, Number most) const {
    Number value = 0;
    if (const auto found = object.find(key); found && found->kind() == JsonKind::number) {
      const std::string_view digits = digits_of(*found);
      const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
      if (error == std::errc() && end == digits.end() && value >= 0 && value <= most) return value;
    }
    fail(key,
         fmt::format("must be a {}number from 0 to {}", std::is_integral_v<Number> ? "whole " : "", most));
  }

  int index(JsonValue object, std::string_view key) const {
    return number(object, key, std::numeric_limits<int>::max() / 2);
  }

  std::string string(JsonValue object, std::string_view key) const {
    const auto found = object.find(key);
    if (!found || found->kind() != JsonKind::string) fail(key, "must be a string");
    return std::string(found->text());
  }

  std::string string_or_empty(JsonValue object, std::string_view key) const {
    return object.find(key) ? string(object, key) : std::string();
  }

  std::vector<std::string> strings(JsonValue object, std::string_view key) const {
    std::vector<std::string> texts;
    for (const JsonValue value : elements(object, key)) {
      if (value.kind() != JsonKind::string) fail(key, "must hold strings");
      texts.emplace_back(value.text());
    }
    return texts;
  }

  bool flag(JsonValue object, std::string_view key) const {
    const auto found = object.find(key);
    if (found && found->kind() != JsonKind::boolean) fail(key, "must be true or false");
    return found && found->text() == "true";
  }

  int choice(JsonValue object, std::string_view key, std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, string(object, key));
    if (found != names.end()) return found - names.begin();
    std::string fault = "must be one of";
    for (const std::string_view& name : names) (fault += &name == names.data() ? " " : ", ") += name;
    fail(key, fault);
  }

  void read(JsonValue value, Span& span) const {
    const auto start = number<std::int64_t>(value, "start", points_.size());
    const auto end = number<std::int64_t>(value, "end", points_.size());
    if (end < start) fail("end", "is before the start");
    span = {points_.byte_at(start), points_.byte_at(end)};
  }

  void read(JsonValue value, Paragraph& paragraph) const {
    read(value, paragraph.span);
    if (value.find("kind")) paragraph.kind = static_cast<BlockKind>(choice(value, "kind", block_kind_names));
    if (value.find("level")) paragraph.level = number(value, "level", 6);
  }

  void read(JsonValue value, Markup& markup) const {
    read(value, markup.span);
    markup.reads_as = string_or_empty(value, "reads_as");
  }

  void read(JsonValue value, RstNode& node) const {
    node.first = index(value, "first");
    node.last = index(value, "last");
    if (value.find("parent")) node.parent = index(value, "parent");
    node.role = static_cast<Role>(choice(value, "role", json_role_names));
    node.relation = string_or_empty(value, "relation");
    if (value.find("span_probability")) node.span_probability = number(value, "span_probability", 1.0F);
    if (value.find("label_probability")) node.label_probability = number(value, "label_probability", 1.0F);
    for (const JsonValue label : elements(value, "labels")) {
      node.labels.push_back(
          {string(label, "nuclearity"), string(label, "relation"), number(label, "probability", 1.0F)});
    }
  }

  void read(JsonValue value, SecondaryEdge& edge) const {
    edge = {index(value, "source"), index(value, "target"), string(value, "relation")};
  }

  void read(JsonValue value, Signal& signal) const {
    signal.source = index(value, "source");
    signal.secondary = flag(value, "secondary");
    signal.type = string(value, "type");
    signal.subtype = string(value, "subtype");
    signal.status = string_or_empty(value, "status");
    for (const JsonValue token : elements(value, "tokens")) read(token, signal.tokens.emplace_back());
  }

  void read(JsonValue value, RelationType& type) const {
    const std::string_view name = value.text();
    if (!name.ends_with("_r") && !name.ends_with("_m")) fail("", "must be a name that ends in _r or _m");
    type = {std::string(name.substr(0, name.size() - 2)), name.ends_with("_m")};
  }

  void read(JsonValue value, SignalType& type) const {
    type.type = string(value, "type");
    type.subtypes = strings(value, "subtypes");
  }

  void read(JsonValue value, Word& word) const {
    read(value, word.span);
    word.form = string_or_empty(value, "form");
    word.lemma = string_or_empty(value, "lemma");
    word.upos = string_or_empty(value, "upos");
    word.xpos = string_or_empty(value, "xpos");
    word.features = string_or_empty(value, "features");
    if (value.find("head")) word.head = index(value, "head");
    word.relation = string_or_empty(value, "relation");
    word.continues_token = flag(value, "continues_token");
  }

  void read(JsonValue value, Entity& entity) const {
    for (const JsonValue mention : elements(value, "mentions")) {
      entity.mentions.push_back({index(mention, "first"), index(mention, "last"), index(mention, "head")});
    }
    entity.type = string_or_empty(value, "type");
  }

  void read(JsonValue value, Drs& drs) const {
    read(value, drs.span);
    drs.id = string_or_empty(value, "id");
    drs.sbn = flag(value, "sbn");
    for (const JsonValue item : elements(value, "clauses")) {
      Clause& clause = drs.clauses.emplace_back(Clause{strings(item, "fields")});
      for (const JsonValue word : elements(item, "words")) read(word, clause.words.emplace_back());
    }
  }

  void read(JsonValue value, DiscourseRelation& relation) const {
    relation.type = type_named(string_or_empty(value, "type"));
    for (const std::string& sense : strings(value, "senses")) add_sense(relation, sense);
    for (const JsonValue span : elements(value, "arg1")) read(span, relation.arg1.emplace_back());
    for (const JsonValue span : elements(value, "arg2")) read(span, relation.arg2.emplace_back());
    for (const JsonValue span : elements(value, "connective")) read(span, relation.connective.emplace_back());
    relation.inferred = string_or_empty(value, "inferred");
    if (value.find("probability")) relation.probability = number(value, "probability", 1.0F);
    if (value.find("sense_probability"))
      relation.sense_probability = number(value, "sense_probability", 1.0F);
  }

  Document& document_;
  CodePointIndex points_;
  const std::string& place_;
  std::string_view layer_;
  std::size_t index_ = 0;
};

/// Text outside the paragraphs would be lost without a word, and shows that the offsets no longer fit.
void check_text_is_covered(const Document& document, const std::string& place) {
  for (std::size_t index = 0, at = 0; !document.paragraphs.empty() && index <= document.paragraphs.size();
       ++index) {
    const Span next =
        index < document.paragraphs.size() ? document.paragraphs[index].span : Span{document.text.size(), 0};
    if (!prose(document, {std::exchange(at, next.end), next.start}).empty()) {
      throw InputError(place +
                       ": some of the text is in no paragraph; if it was edited, remove the other keys and "
                       "parse it again");
    }
  }
}

Document document_of_layers(JsonValue object, const std::string& place, const ReadOptions& options) {
  const auto format = object.find("format");
  if (format && digits_of(*format) != std::to_string(json_format_version)) {
    throw InputError(
        fmt::format("{}: the document has format {}, but this danwa reads format {}; install a newer danwa",
                    place, format->text(), json_format_version));
  }
  const auto text = object.find("text");
  if (!text || text->kind() != JsonKind::string) {
    throw InputError(place + ": text must be a string; correct it or write the file again");
  }
  Document document{.id = id_in(object, "id", place), .text = std::string(text->text())};
  LayerReader(document, place).read_layers(object);
  if (document.paragraphs.empty() && document.edus.empty() && document.markup.empty()) {
    find_paragraphs(document, options.paragraphs);
  }
  check(document, place);
  check_text_is_covered(document, place);
  return document;
}

Document document_of_json(JsonValue value, const std::string& place, const ReadOptions& options) {
  if (value.kind() != JsonKind::object) {
    throw InputError(fmt::format(R"({}: not a JSON object; write each document as {{{}: "..."}})", place,
                                 json_string(options.text_field)));
  }
  const auto format = value.find("format");
  const bool ours = format && format->kind() == JsonKind::number &&
                    (options.text_field == "text" || !value.find(options.text_field)) &&
                    (value.find("edus") || value.find("paragraphs") || value.find("rst") ||
                     value.find("relations") || !value.find("text"));
  return ours ? document_of_layers(value, place, options) : document_of_record(value, place, options);
}

/// The size of the first value. Inside a value no line that starts with a brace follows a closing one.
std::size_t size_of_first_value(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  for (std::size_t at = text.find('\n'); at != text.npos; at = text.find('\n', at)) {
    const std::size_t last = text.find_last_not_of(spaces, at);
    at = text.find_first_not_of(spaces, at);
    if (at != text.npos && last != text.npos && text[last] == '}' && text[at] == '{') return at;
  }
  return text.size();
}

}  // namespace

std::vector<Document> read_json_from(std::size_t line, std::string_view text, const std::string& name,
                                     const ReadOptions& options) {
  std::vector<Document> documents;
  for (const char* counted = text.data(); !(text = trim(text)).empty();) {
    line += std::count(std::exchange(counted, text.data()), text.data(), '\n');
    const std::size_t size = size_of_first_value(text);
    const JsonTape tape(text.substr(0, size), name, line);
    text.remove_prefix(size);
    if (tape.root().kind() != JsonKind::array) {
      documents.push_back(document_of_json(tape.root(), fmt::format("{}:{}", name, line), options));
      continue;
    }
    int number = 0;
    for (const JsonValue element : tape.root()) {
      documents.push_back(
          document_of_json(element, fmt::format("{}:{}: element {}", name, line, ++number), options));
    }
  }
  return documents;
}

std::vector<Document> read_json(std::string_view text, const std::string& name, const ReadOptions& options) {
  return read_json_from(1, text, name, options);
}

}  // namespace danwa
