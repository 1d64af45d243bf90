#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "danwa/error.h"
#include "danwa/formats.h"

namespace danwa::python {

/// The value of this name. Throws UsageError, which lists the names.
template <class Value>
Value choose(const std::string& option, const std::string& name,
             std::initializer_list<std::pair<std::string_view, Value>> choices) {
  std::string names;
  for (const auto& [known, value] : choices) {
    if (known == name) return value;
    (names += names.empty() ? "" : ", ") += known;
  }
  throw UsageError(option + "='" + name + "': give one of " + names);
}

inline DependencyScheme scheme_named(const std::string& name) {
  using enum DependencyScheme;
  return choose<DependencyScheme>("dependencies", name, {{"li", li}, {"chain", chain}, {"hirao", hirao}});
}

inline ParagraphMode paragraph_mode_named(const std::string& name) {
  using enum ParagraphMode;
  return choose<ParagraphMode>(
      "paragraphs", name,
      {{"auto", automatic}, {"blank-lines", blank_lines}, {"lines", lines}, {"none", none}});
}

}  // namespace danwa::python
