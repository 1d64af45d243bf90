#include "metrics/drs_atoms.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "base/characters.h"
#include "formats/drs/signature.h"

namespace danwa::drs {
namespace {

using Terms = std::vector<std::string_view>;

/// Numbers the variables, and keeps each atom once.
class AtomList {
 public:
  /// The first term is a variable.
  void add(std::string label, const Terms& terms, Atoms::Detail detail, bool symmetric = false) {
    Atom atom{std::move(label)};
    std::size_t count = 0;
    for (const std::string_view term : terms) {
      const bool literal = count > 0 && (is_constant(term) || count == atom.variables.size());
      (atom.label += '\t') += literal ? term : "";
      if (!literal) atom.variables[count++] = numbers_.try_emplace(term, numbers_.size()).first->second;
    }
    atom.symmetric = symmetric && count == 3;
    if (!seen_.insert(atom).second) return;
    if (!detail.lemma.empty()) detail.referent = atom.variables[count - 1];
    // Both orders count, and the second matches only where the other side has both too.
    Atom turned = atom;
    std::swap(turned.variables[1], turned.variables[2]);
    if (atom.symmetric && turned != atom && seen_.contains(turned)) atom.label += "again";
    list_.atoms.push_back(std::move(atom));
    list_.details.push_back(std::move(detail));
  }

  Atoms finish() && { return std::move(list_); }

 private:
  std::map<std::string_view, int> numbers_;
  std::set<Atom> seen_;
  Atoms list_;
};

Atoms::Detail detail_of(const Fields& fields, const std::optional<Operator>& found) {
  if (!found || found->kind == Kind::role || fields[1] == "Proposition") return {Category::roles};
  if (found->kind != Kind::lexical) return {Category::operators};
  return {Category::concepts, fmt::format("{}.{}", fields[1], fields[2][1])};
}

/// Smatch ignores letter case and trailing underscores, and the PMB quotes some years singly.
std::string smatch_value(std::string_view field) {
  std::string_view value = unquoted(field);
  if (value.size() > 1 && value.starts_with('\'') && value.ends_with('\''))
    value = value.substr(1, value.size() - 2);
  return lower_case(value.substr(0, value.find_last_not_of('_') + 1));
}

}  // namespace

Atoms counted_clauses(const Drs& drs, const WordNet* wordnet) {
  // A REF counts only if no other clause of its box ends with the referent, or has it next to last.
  std::map<std::pair<std::string_view, std::string_view>, int> mentions;
  for (const Clause& clause : drs.clauses) {
    const Fields& fields = clause.fields;
    if (fields.size() < 3) continue;
    ++mentions[{fields[0], fields.back()}];
    if (fields.end()[-2] != fields.back()) ++mentions[{fields[0], fields.end()[-2]}];
  }

  AtomList list;
  for (const Clause& clause : drs.clauses) {
    const Fields& fields = clause.fields;
    const auto found = operator_of(fields);
    if (found && found->kind == Kind::referent && mentions[{fields[0], fields[2]}] > 1) continue;
    Terms terms(fields.begin(), fields.end());
    std::string label = fields.size() > 1 ? fields[1] : "";
    if (fields.size() > 1) terms.erase(terms.begin() + 1);

    const bool symmetric = found && found->kind == Kind::comparison && is_among(label, "APX EQU NEQ TAB");
    if (found && found->kind == Kind::role && label.size() > 2 && label.ends_with("Of")) {
      label.resize(label.size() - 2);
      std::swap(terms[1], terms[2]);
    } else if (symmetric && is_constant(terms[1]) && !is_constant(terms[2])) {
      std::swap(terms[1], terms[2]);
    } else if (found && found->kind == Kind::lexical && wordnet != nullptr) {
      if (const std::string synset = wordnet->synset(label, unquoted(terms[1])); !synset.empty()) {
        label = ' ' + synset;
        terms.erase(terms.begin() + 1);
      }
    }
    list.add(std::move(label), terms, detail_of(fields, found), symmetric);
  }
  return std::move(list).finish();
}

Atoms counted_triples(const Drs& drs) {
  AtomList list;
  std::string_view first_box;
  for (const Clause& clause : drs.clauses) {
    const Fields& fields = clause.fields;
    const auto found = operator_of(fields);
    if (first_box.empty()) first_box = is_dangling(fields[0]) ? std::string_view("b1") : fields[0];
    const std::string_view box = is_dangling(fields[0]) ? first_box : fields[0];
    list.add(" box", {box}, {Category::boxes});
    if (!found) continue;
    const Atoms::Detail detail = detail_of(fields, found);
    const std::string& name = fields[1];
    if (found->kind == Kind::referent) {
      list.add(" member", {box, fields[2]}, {Category::boxes});
    } else if (found->kind == Kind::lexical) {
      list.add(smatch_value(fmt::format("{}.{}", name, unquoted(fields[2]))), {fields[3]}, detail);
    } else if (fields.size() == 3) {
      list.add(" box", {fields[2]}, {Category::boxes});
      if (box != fields[2]) list.add(name, {box, fields[2]}, detail);
    } else if (is_constant(fields[3])) {
      list.add(fmt::format("{} {}", name, smatch_value(fields[3])), {fields[2]}, detail);
    } else if (is_among(name, "AttributeOf ColourOf ContentOf InstanceOf PartOf SubOf")) {
      list.add(name.substr(0, name.size() - 2), {fields[3], fields[2]}, detail);
    } else {
      list.add(name, {fields[2], fields[3]}, detail);
    }
  }
  return std::move(list).finish();
}

}  // namespace danwa::drs
