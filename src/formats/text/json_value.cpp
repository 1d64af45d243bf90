#include "formats/text/json_value.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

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

}  // namespace

/// Takes the events of nlohmann's SAX parser.
class JsonTape::Builder {
 public:
  Builder(JsonTape& tape, std::string_view json, const std::string& name, std::size_t first_line)
      : tape_(tape), json_(json), name_(name), first_line_(first_line) {}

  bool null() { return add(JsonKind::null, "null"); }
  bool boolean(bool value) { return add(JsonKind::boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(JsonKind::number, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(JsonKind::number, std::to_string(value)); }
  bool number_float(double, std::string spelling) {
    // The lexer spells the point as the C locale does.
    std::ranges::replace(spelling, ',', '.');
    return add(JsonKind::number, spelling);
  }
  bool string(const std::string& value) { return add(JsonKind::string, value); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(JsonKind::object); }
  bool start_array(std::size_t) { return open(JsonKind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(const std::string& key) {
    tape_.characters_ += key;
    return true;
  }

  [[noreturn]] bool parse_error(std::size_t position, const std::string&, const std::exception& error) {
    const std::string_view before = json_.substr(0, std::max<std::size_t>(position, 1) - 1);
    // The message has the library's own idea of the place before the fault, and the input after it.
    std::string_view fault = error.what();
    fault = fault.substr(0, std::min(fault.find("; last read"), fault.find(" parsing '")));
    const std::size_t dash = fault.find(" - ");
    fault.remove_prefix(dash != fault.npos ? dash + 3 : fault.find("] ") + 2);
    throw InputError(fmt::format(
        "{}:{}: not valid JSON at byte {} of the line ({}); repair or remove the record", name_,
        first_line_ + std::ranges::count(before, '\n'), before.size() - before.rfind('\n'), fault));
  }

 private:
  bool add(JsonKind kind, std::string_view text) {
    Entry entry{.key = tape_.entries_.empty() ? 0 : tape_.entries_.back().text_end, .kind = kind};
    entry.text = tape_.characters_.size();
    entry.text_end = (tape_.characters_ += text).size();
    entry.end = tape_.entries_.size() + 1;
    tape_.entries_.push_back(entry);
    return true;
  }

  bool open(JsonKind kind) {
    if (open_.size() == max_json_depth) {
      throw LimitError(
          fmt::format("{}:{}: JSON nested deeper than the limit of {}; flatten or remove that field", name_,
                      first_line_, max_json_depth));
    }
    open_.push_back(tape_.entries_.size());
    return add(kind, {});
  }

  bool close() {
    tape_.entries_[open_.back()].end = tape_.entries_.size();
    open_.pop_back();
    return true;
  }

  JsonTape& tape_;
  std::string_view json_;
  const std::string& name_;
  std::size_t first_line_;
  std::vector<std::size_t> open_;
};

JsonTape::JsonTape(std::string_view json, const std::string& name, std::size_t first_line) {
  std::string strict;
  if (json.find("NaN") != json.npos || json.find("Infinity") != json.npos)
    json = strict = without_non_finite(json);
  characters_.reserve(json.size());
  Builder builder(*this, json, name, first_line);
  nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &builder);
  // The lexer takes a zero byte for the end of its input.
  if (const std::size_t zero = json.find('\0'); zero != json.npos) {
    builder.parse_error(zero + 1, {}, InputError(" - a zero byte"));
  }
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  std::optional<JsonValue> found;
  for (const JsonValue member : *this) {
    if (member.key() == key) found = member;
  }
  return found && found->kind() != JsonKind::null ? found : std::nullopt;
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
