#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace danwa::train {

/// A TOML file's values under dotted keys. Each part of the trainer asks for its own; a key that none asked
/// for is an error. All errors are InputErrors that give the file and line.
class Recipe {
 public:
  /// `overrides` are KEY=VALUE, as on the command line.
  Recipe(const std::filesystem::path& file, const std::vector<std::string>& overrides);

  bool has(const std::string& key) const { return entries_.contains(key); }
  /// How many [[key]] tables there are. The keys of the first begin with "key.0.".
  int count(const std::string& key) const { return counts_.contains(key) ? counts_.at(key) : 0; }
  std::string text(const std::string& key, const std::string& otherwise = {});
  std::string required_text(const std::string& key);
  std::string choice(const std::string& key, const std::vector<std::string>& choices);  ///< Else the first.
  double number(const std::string& key, double otherwise, double least, double most);
  int whole(const std::string& key, int otherwise, int least, int most = 1 << 30);

  /// A choice among an enumeration's names, which are in its order.
  template <class Enum>
  Enum pick(const std::string& key, const std::vector<std::string>& names) {
    return static_cast<Enum>(std::ranges::find(names, choice(key, names)) - names.begin());
  }
  /// Those of a network's sizes that [sizes] gives. `fields` pairs names with members.
  template <class Sizes, class Fields>
  void sizes(Sizes& values, const Fields& fields) {
    for (const auto& [name, field] : fields)
      values.*field = whole(std::string("sizes.") + name, values.*field, 1);
  }

  void refuse_unknown_keys() const;
  [[noreturn]] void fail(const std::string& key, const std::string& fault) const;

  /// Every number and choice that was asked for, given or not: what a resumed run must agree on.
  const std::string& settings() const { return settings_; }
  const std::string& place() const { return place_; }

 private:
  struct Entry {
    std::variant<std::monostate, std::string, double> value;
    std::string place;
    bool typed = true;  ///< An override is text until a number is asked of it.
  };

  std::string place_;
  std::map<std::string, Entry> entries_;
  std::map<std::string, int> counts_;
  std::set<std::string> asked_;
  std::string settings_;
};

}  // namespace danwa::train
