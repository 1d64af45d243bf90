#include "server/call.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <utility>

#include "base/characters.h"
#include "base/decoding.h"
#include "base/json_string.h"
#include "base/unicode.h"
#include "formats/reading.h"
#include "formats/registry.h"
#include "server/reply.h"

namespace danwa::server {
namespace {

// What messages call the body, and the id of a document that has none.
constexpr const char* body_name = "request";

template <class Words>
std::string listed(const Words& words) {
  std::string list;
  for (const std::string_view word : words) {
    if (!word.empty()) (list += list.empty() ? "" : ", ") += word;
  }
  return list;
}

[[noreturn]] void refuse_setting(std::string_view name) {
  throw UsageError(fmt::format("a request cannot choose the {0}; start danwa serve with --{0}", name));
}

bool is_setting(std::string_view name) { return name == "model" || name == "tokenizer" || name == "decoder"; }

}  // namespace

Call::Call(const std::multimap<std::string, std::string>& query, std::string_view content_type,
           std::string body)
    : body_(std::move(body)) {
  for (auto [name, value] : std::vector<std::pair<std::string, std::string>>(query.begin(), query.end())) {
    check_utf8(fmt::format("{}={}", name, value), "the query");
    std::ranges::replace(name, '-', '_');
    query_[name] = value;
  }
  const std::string type = case_folded(id_from_name(content_type));
  media_type_ = trim(std::string_view(type).substr(0, type.find(';')));
  if (const std::size_t at = type.find("charset="); at != std::string::npos) {
    charset_ = type.substr(at, type.find(';', at) - at).substr(std::string_view("charset=").size());
    std::erase(charset_, '"');
  }
  if (media_type_ != "application/json") return;
  body_ = decode(std::move(body_), body_name, std::exchange(charset_, {}));
  object_.emplace(body_, body_name, 1);
  bulk_ = object_->root().kind() != JsonKind::object;
  if (bulk_) object_.reset();
}

/// Whether the name is that of a layer of a document in danwa's own JSON, and so of no option.
bool Call::is_layer(std::string_view name) const {
  const auto value = object_->root().find(name);
  const bool relations = name == "relations" && value && value->kind() == JsonKind::array;
  if (name != "paragraphs" && name != "model" && !relations) return false;
  const auto format = object_->root().find("format");
  return format && format->kind() == JsonKind::number;
}

std::optional<JsonValue> Call::field(const std::string& name) const {
  if (!object_ || is_layer(name)) return std::nullopt;
  std::string hyphenated = name;
  std::ranges::replace(hyphenated, '_', '-');
  const auto value = object_->root().find(name);
  return value ? value : object_->root().find(hyphenated);
}

std::string Call::text(const std::string& name, const std::string& absent) {
  asked_.insert(name);
  if (const auto given = query_.find(name); given != query_.end()) return given->second;
  const auto value = field(name);
  if (!value) return absent;
  if (value->kind() == JsonKind::array || value->kind() == JsonKind::object) {
    throw UsageError(name + " is an option and takes one value; rename the field if it is your own");
  }
  return std::string(value->text());
}

std::size_t Call::choice(const std::string& name, const std::vector<std::string_view>& words) {
  const std::string value = text(name, std::string(words.front()));
  const auto found = std::ranges::find(words, value);
  if (found == words.end())
    throw UsageError(fmt::format("{} is '{}'; give one of {}", name, value, listed(words)));
  return found - words.begin();
}

int Call::number(const std::string& name, int absent, int least, int most) {
  const std::string value = text(name, "none");
  if (value == "none") return absent;
  int number = least - 1;
  const char* end = value.data() + value.size();
  if (std::from_chars(value.data(), end, number).ptr != end || number < least || number > most) {
    throw UsageError(fmt::format("{} is '{}'; give a whole number from {} to {}", name, value, least, most));
  }
  return number;
}

bool Call::flag(const std::string& name) { return choice(name, {"false", "true", "False", "True"}) % 2 == 1; }

DependencyScheme Call::scheme(const std::string& name, DependencyScheme absent) {
  const std::size_t index = choice(name, {"", "li", "chain", "hirao"});
  return index == 0 ? absent : static_cast<DependencyScheme>(index - 1);
}

ReadOptions Call::read_options() {
  return {.format = text("from"),
          .encoding = text("encoding", charset_),
          .paragraphs =
              static_cast<ParagraphMode>(choice("paragraphs", {"auto", "blank-lines", "lines", "none"})),
          .text_field = text("text_field", text_field),
          .id_field = text("id_field", "id"),
          .dependencies = scheme("dependencies")};
}

std::string Call::implied_format() const {
  if (media_type_ == "application/json") return "json";
  if (media_type_.ends_with("ndjson") || media_type_.ends_with("jsonl") ||
      media_type_.ends_with("jsonlines")) {
    return "jsonl";
  }
  if (media_type_ == "text/markdown") return "markdown";
  if (media_type_ == "text/html") return "html";
  // Many clients send a form's type unless told otherwise, so it says nothing of the body.
  const bool untyped = media_type_.empty() || media_type_ == "application/x-www-form-urlencoded" ||
                       media_type_ == "application/octet-stream";
  const std::size_t first = body_.find_first_not_of(" \t\r\n");
  const bool structured = (first != std::string::npos && body_[first] == '{') || body_.starts_with("text=");
  if (media_type_ == "text/plain" || (untyped && !structured)) return "text";
  throw HttpError(415,
                  "the body's format is unclear; send it as text/plain, application/json or "
                  "application/x-ndjson, or name the format with ?from=");
}

/// The JSON body without the options in it.
std::string Call::record() const {
  std::string json = "{";
  for (const JsonValue member : object_->root()) {
    std::string name(member.key());
    std::ranges::replace(name, '-', '_');
    if (name != "id" && !is_layer(name)) {
      if (asked_.contains(name)) continue;
      if (is_setting(name)) refuse_setting(name);
    }
    append_json_string(json += json.size() > 1 ? "," : "", member.key());
    member.append_to(json += ':');
  }
  return json + '}';
}

void Call::refuse_other_options() const {
  for (const auto& [name, value] : query_) {
    if (is_setting(name)) refuse_setting(name);
    if (!asked_.contains(name)) {
      throw UsageError(fmt::format("there is no option '{}' here; those here are {}", name, listed(asked_)));
    }
  }
}

std::vector<Document> Call::documents() {
  ReadOptions options = read_options();
  // Only a label, of which the extension and the stem count. Nothing is opened by it.
  const std::filesystem::path label = text("filename");
  const std::string place = label.empty() ? body_name : label.filename().string();
  const std::string id = text("id", label.empty() ? body_name : label.stem().string());
  refuse_other_options();
  if (options.format.empty() && label.empty()) options.format = implied_format();
  const Format& format = reader_for(label, options);
  bulk_ = bulk_ || format.name == "jsonl";
  if (object_) {
    body_ = record();
    options.encoding.clear();
    if (field("from") || field("filename") || format.name != "json") {
      const auto contents = field("text");
      if (!contents || contents->kind() != JsonKind::string) {
        throw InputError(
            "request: with from or filename, the field text must hold the file's contents as a string");
      }
      body_ = contents->text();
    }
  }
  return read_as(format, std::move(body_), place, id, options);
}

std::optional<std::vector<Document>> Call::documents_in(const std::string& name) {
  ReadOptions options = read_options();
  options.encoding.clear();
  refuse_other_options();
  const auto value = field(name);
  if (!value) return std::nullopt;
  std::string contents(value->text());
  if (value->kind() != JsonKind::string) {
    value->append_to(contents.erase());
    options.format.clear();
  }
  return read_as(reader_named(options.format.empty() ? "json" : options.format), std::move(contents), name,
                 body_name, options);
}

}  // namespace danwa::server
