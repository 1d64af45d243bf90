#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace danwa {

/// A form in lower case, as it is, and with a capital.
using Casings = std::array<std::string, 3>;
Casings casings_of(std::string_view form);

/// How a form becomes its lemma: take one casing, and put `added` in the place of the ending `removed`. Since
/// it names the ending, a rule for an irregular form fits hardly any other.
struct LemmaRule {
  int casing = 0;
  std::string removed;
  std::string added;

  /// The rule that removes least.
  static LemmaRule between(const Casings& form, std::string_view lemma);

  bool fits(const Casings& form) const {
    return form[casing].ends_with(removed) && form[casing].size() + added.size() > removed.size();
  }
  /// For a form that it fits.
  std::string apply(const Casings& form) const;

  /// As a manifest has it: "lower", "same" or "capital", a tab, `removed`, a tab, `added`.
  std::string label() const;
  static std::optional<LemmaRule> labelled(std::string_view label);

  auto operator<=>(const LemmaRule&) const = default;
};

}  // namespace danwa
