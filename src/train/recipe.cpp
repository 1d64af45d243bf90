#include "train/recipe.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/files.h"
#include "danwa/error.h"

namespace danwa::train {

Recipe::Recipe(const std::filesystem::path& file, const std::vector<std::string>& overrides) : place_(file) {
  toml::table root;
  try {
    root = toml::parse(read_file(file));
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: {}; a recipe is a TOML file", place_, error.source().begin.line,
                                 error.description()));
  }
  for (std::vector<std::pair<std::string, const toml::table*>> open = {{"", &root}}; !open.empty();) {
    const auto [prefix, table] = open.back();
    open.pop_back();
    for (const auto& [name, node] : *table) {
      const std::string key = prefix + std::string(name.str());
      if (node.is_table()) {
        open.emplace_back(key + ".", node.as_table());
        continue;
      }
      if (node.is_array_of_tables()) {
        for (const toml::node& item : *node.as_array()) {
          open.emplace_back(fmt::format("{}.{}.", key, counts_[key]++), item.as_table());
        }
        continue;
      }
      Entry& entry = entries_[key];
      entry.place = fmt::format("{}:{}", place_, node.source().begin.line);
      if (node.is_string()) entry.value = node.as_string()->get();
      if (node.is_number()) entry.value = node.value_or(std::nan(""));
    }
  }
  for (const std::string& assignment : overrides) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw UsageError(fmt::format("--set {}: write KEY=VALUE, as in training.epochs=3", assignment));
    }
    entries_[assignment.substr(0, equals)] = {assignment.substr(equals + 1), "--set", false};
  }
}

void Recipe::fail(const std::string& key, const std::string& fault) const {
  throw InputError(fmt::format("{}: {} {}", has(key) ? entries_.at(key).place : place_, key, fault));
}

std::string Recipe::text(const std::string& key, const std::string& otherwise) {
  asked_.insert(key);
  if (!has(key)) return otherwise;
  const auto* value = std::get_if<std::string>(&entries_.at(key).value);
  if (value == nullptr) fail(key, "must be text in quotes");
  return *value;
}

std::string Recipe::required_text(const std::string& key) {
  std::string value = text(key);
  if (value.empty()) fail(key, fmt::format("is missing; add it, or pass --set {}=...", key));
  return value;
}

std::string Recipe::choice(const std::string& key, const std::vector<std::string>& choices) {
  std::string value = text(key, choices.front());
  if (std::ranges::count(choices, value) == 0)
    fail(key, fmt::format("must be {}", fmt::join(choices, " or ")));
  settings_ += fmt::format("{}={} ", key, value);
  return value;
}

double Recipe::number(const std::string& key, double otherwise, double least, double most) {
  asked_.insert(key);
  double value = otherwise;
  if (has(key)) {
    const Entry& entry = entries_.at(key);
    value = std::holds_alternative<double>(entry.value) ? std::get<double>(entry.value) : std::nan("");
    if (!entry.typed) {
      const auto& digits = std::get<std::string>(entry.value);
      const char* end = digits.data() + digits.size();
      if (std::from_chars(digits.data(), end, value).ptr != end) value = std::nan("");
    }
    if (!(value >= least && value <= most))
      fail(key, fmt::format("must be a number from {} to {}", least, most));
  }
  settings_ += fmt::format("{}={} ", key, value);
  return value;
}

int Recipe::whole(const std::string& key, int otherwise, int least, int most) {
  const double value = number(key, otherwise, least, most);
  if (value != std::floor(value)) fail(key, "must be a whole number");
  return static_cast<int>(value);
}

void Recipe::refuse_unknown_keys() const {
  for (const auto& [key, entry] : entries_) {
    if (!asked_.contains(key))
      fail(key, fmt::format("is not a key of this recipe; it takes {}", fmt::join(asked_, ", ")));
  }
}

}  // namespace danwa::train
