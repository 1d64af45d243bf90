#include "structure/lemma_rules.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "base/characters.h"
#include "base/unicode.h"
#include "formats/treebank/source.h"

namespace danwa {
namespace {

constexpr std::array<std::string_view, 3> casing_names = {"lower", "same", "capital"};

}  // namespace

Casings casings_of(std::string_view form) {
  Casings casings = {lower_case(form), std::string(form), {}};
  if (form.empty()) return casings;
  std::size_t rest = 0;
  append_code_point(casings[2], u_totitle(static_cast<UChar32>(next_code_point(casings[0], rest))));
  casings[2].append(casings[0], rest);
  return casings;
}

LemmaRule LemmaRule::between(const Casings& form, std::string_view lemma) {
  LemmaRule best;
  for (int casing = 0; casing < std::ssize(form); ++casing) {
    const std::string& cased = form[casing];
    std::size_t kept = std::ranges::mismatch(cased, lemma).in1 - cased.begin();
    while (kept < cased.size() && !starts_code_point(cased[kept])) --kept;
    if (casing == 0 || cased.size() - kept < best.removed.size()) {
      best = {casing, cased.substr(kept), std::string(lemma.substr(kept))};
    }
  }
  return best;
}

std::string LemmaRule::apply(const Casings& form) const {
  return form[casing].substr(0, form[casing].size() - removed.size()) + added;
}

std::string LemmaRule::label() const {
  return std::string(casing_names[casing]) + '\t' + removed + '\t' + added;
}

std::optional<LemmaRule> LemmaRule::labelled(std::string_view label) {
  const auto name = std::ranges::find(casing_names, treebank::take_until(label, '\t'));
  if (name == casing_names.end()) return std::nullopt;
  const std::string_view ending = treebank::take_until(label, '\t');
  return LemmaRule{static_cast<int>(name - casing_names.begin()), std::string(ending), std::string(label)};
}

}  // namespace danwa
