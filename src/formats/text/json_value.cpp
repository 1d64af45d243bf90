#include "formats/text/json_value.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/decoding.h"
#include "base/json_string.h"
#include "danwa/error.h"

namespace danwa {

namespace {

/// The same bytes with `null` for each NaN and Infinity, which Python writes although JSON has neither.
std::string without_non_finite(std::string_view json) {
  std::string strict;
  bool in_string = false;
  while (!json.empty()) {
    std::size_t size = 0;
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
      if (!in_string && json.starts_with(word)) size = word.size();
    }
    const std::string_view part = json.substr(0, size > 0 ? size : in_string && json[0] == '\\' ? 2 : 1);
    in_string ^= part == "\"";
    strict += size > 0 ? "null" : part;
    json.remove_prefix(part.size());
  }
  return strict;
}

/// simdjson does not say where a text stops being JSON, or why. This takes both from nlohmann's parser.
struct JsonFault : nlohmann::detail::json_sax_acceptor<nlohmann::json> {
  explicit JsonFault(std::string_view json) : byte(std::min(json.find('\0'), json.size())) {
    nlohmann::json::sax_parse(json.data(), json.data() + json.size(), this);
  }

  bool parse_error(std::size_t position, const std::string&, const std::exception& error) {
    byte = std::max<std::size_t>(position, 1) - 1;
    // The message has the library's own idea of the place before the fault, and the input after it.
    cause = error.what();
    cause.resize(std::min({cause.size(), cause.find("; last read"), cause.find(" parsing '")}));
    const std::size_t dash = cause.find(" - ");
    cause.erase(0, dash != cause.npos ? dash + 3 : cause.find("] ") + 2);
    return false;
  }

  // nlohmann takes a zero byte for the end of its input.
  std::size_t byte;
  std::string cause = "a zero byte";
};

}  // namespace

/// Copies simdjson's values to the tape. It checks only those that are read, so all are.
class JsonTape::Builder {
 public:
  Builder(JsonTape& tape, const std::string& name, std::size_t first_line)
      : tape_(tape), name_(name), first_line_(first_line) {}

  void copy(simdjson::ondemand::value value, std::size_t depth) {
    using Type = simdjson::ondemand::json_type;
    const Type type = value.type();
    if (type == Type::string) return add(JsonKind::string, value.get_string());
    if (type == Type::boolean) return add(JsonKind::boolean, value.get_bool() ? "true" : "false");
    if (type == Type::null) {
      if (!value.is_null()) throw simdjson::simdjson_error(simdjson::N_ATOM_ERROR);
      return add(JsonKind::null, "null");
    }
    if (type == Type::number) {
      std::string_view spelling = value.raw_json_token();
      value.get_double().value();
      while (spelling.back() <= ' ') spelling.remove_suffix(1);
      return add(JsonKind::number, spelling);
    }
    if (depth == max_json_depth) {
      throw LimitError(
          fmt::format("{}:{}: JSON nested deeper than the limit of {}; flatten or remove that field", name_,
                      first_line_, max_json_depth));
    }
    const std::size_t index = tape_.entries_.size();
    add(type == Type::array ? JsonKind::array : JsonKind::object, {});
    if (type == Type::array) {
      for (auto element : value.get_array()) copy(element.value(), depth + 1);
    } else {
      for (simdjson::ondemand::field member : value.get_object()) {
        tape_.characters_ += member.unescaped_key().value();
        copy(member.value(), depth + 1);
      }
    }
    tape_.entries_[index].end = tape_.entries_.size();
  }

 private:
  void add(JsonKind kind, std::string_view text) {
    Entry entry{.key = tape_.entries_.empty() ? 0 : tape_.entries_.back().text_end, .kind = kind};
    entry.text = tape_.characters_.size();
    entry.text_end = (tape_.characters_ += text).size();
    entry.end = tape_.entries_.size() + 1;
    tape_.entries_.push_back(entry);
  }

  JsonTape& tape_;
  const std::string& name_;
  std::size_t first_line_;
};

JsonTape::JsonTape(std::string_view json, const std::string& name, std::size_t first_line) {
  if (json.starts_with(utf8_bom)) json.remove_prefix(utf8_bom.size());
  std::string strict;
  if (json.find("NaN") != json.npos || json.find("Infinity") != json.npos)
    json = strict = without_non_finite(json);
  characters_.reserve(json.size());
  // In an array, since simdjson has other calls for a scalar that stands alone.
  std::string padded;
  padded.reserve(json.size() + 2 + simdjson::SIMDJSON_PADDING);
  padded.append("[").append(json).append("]");
  try {
    simdjson::ondemand::parser parser;
    simdjson::ondemand::document document = parser.iterate(padded.data(), padded.size(), padded.capacity());
    for (auto value : document.get_array()) Builder(*this, name, first_line).copy(value.value(), 0);
    const bool ended = document.current_location().error() == simdjson::OUT_OF_BOUNDS;
    if (ended && !entries_.empty() && entries_[0].end == entries_.size()) return;
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
  }
  const JsonFault fault(json);
  const std::string_view before = json.substr(0, fault.byte);
  const bool after_cr = before.ends_with('\r') && before.find('\n') == before.npos;
  throw InputError(fmt::format("{}:{}: not valid JSON at byte {} of the line ({}); {}", name,
                               first_line + std::ranges::count(before, '\n'),
                               before.size() - before.rfind('\n'), fault.cause,
                               after_cr ? "lines end with a bare CR here, so save the file with LF or CRLF"
                                        : "repair or remove the record"));
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  const JsonTape::Entry* const entries = tape_->entries_.data();
  std::uint32_t found = 0;
  for (std::uint32_t at = index_ + 1, end = entry().end; at != end; at = entries[at].end) {
    const std::string_view own = characters(entries[at].key, entries[at].text);
    // Most keys differ in size or in their first byte, which saves a call.
    if (own.size() == key.size() && (key.empty() || own[0] == key[0]) && own == key) found = at;
  }
  if (found == 0 || entries[found].kind == JsonKind::null) return std::nullopt;
  return JsonValue(*tape_, found);
}

void JsonValue::append_to(std::string& json) const {
  std::vector<JsonValue> open;
  for (JsonValue value = *this; value.index_ < entry().end;) {
    if (!open.empty() && value != open.back().begin()) json += ',';
    if (!open.empty() && open.back().kind() == JsonKind::object) {
      append_json_string(json, value.key());
      json += ':';
    }
    if (value.kind() == JsonKind::string) {
      append_json_string(json, value.text());
    } else if (value.kind() == JsonKind::array || value.kind() == JsonKind::object) {
      json += value.kind() == JsonKind::array ? '[' : '{';
      open.push_back(value);
    } else {
      json += value.text();
    }
    for (++value.index_; !open.empty() && open.back().end() == value; open.pop_back()) {
      json += open.back().kind() == JsonKind::array ? ']' : '}';
    }
  }
}

}  // namespace danwa
