#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace danwa {

inline constexpr std::size_t max_json_depth = 200;

enum class JsonKind : std::uint8_t { null, boolean, number, string, array, object };

class JsonValue;

/// Parsed JSON, stored flat. Unlike a tree of values it keeps the order of keys and the digits of numbers,
/// so a user's own fields pass through unchanged.
class JsonTape {
 public:
  /// NaN and Infinity are read as null. Throws InputError with the line and column. `json` starts on
  /// `first_line` of the file `name`.
  JsonTape(std::string_view json, const std::string& name, std::size_t first_line);

  JsonValue root() const;

 private:
  friend class JsonValue;
  class Builder;

  struct Entry {
    std::uint32_t key = 0;  // Where its key starts in `characters_`; its text follows.
    std::uint32_t text = 0;
    std::uint32_t text_end = 0;
    std::uint32_t end = 0;  // The entry after its last descendant.
    JsonKind kind = JsonKind::null;
  };

  std::vector<Entry> entries_;
  std::string characters_;
};

/// A view of one value on a tape. A loop over it visits an array's elements or an object's members.
class JsonValue {
 public:
  JsonValue(const JsonTape& tape, std::uint32_t index) : tape_(&tape), index_(index) {}

  JsonKind kind() const { return entry().kind; }
  /// Its name in the object that holds it.
  std::string_view key() const { return characters(entry().key, entry().text); }
  /// A string's characters, or the spelling of a number, a boolean or null.
  std::string_view text() const { return characters(entry().text, entry().text_end); }
  /// The last member with this key, unless that is null.
  std::optional<JsonValue> find(std::string_view key) const;
  void append_to(std::string& json) const;

  JsonValue begin() const { return {*tape_, index_ + 1}; }
  JsonValue end() const { return {*tape_, entry().end}; }
  JsonValue operator*() const { return *this; }
  void operator++() { index_ = entry().end; }
  bool operator==(const JsonValue&) const = default;

 private:
  const JsonTape::Entry& entry() const { return tape_->entries_[index_]; }
  std::string_view characters(std::uint32_t start, std::uint32_t end) const {
    return {tape_->characters_.data() + start, end - start};
  }

  const JsonTape* tape_;
  std::uint32_t index_;
};

/// Data frames write whole numbers as 1.0.
inline std::string_view digits_of(JsonValue number) {
  const std::string_view digits = number.text();
  return digits.substr(0, digits.size() - (digits.ends_with(".0") ? 2 : 0));
}

inline JsonValue JsonTape::root() const { return {*this, 0}; }

}  // namespace danwa
