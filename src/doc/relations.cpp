#include "doc/relations.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/characters.h"
#include "base/unicode.h"
#include "doc/prose.h"

namespace danwa {

std::string type_named(std::string_view name) {
  const std::string folded = case_folded(trim(name));
  for (const char* type :
       {explicit_type, implicit_type, "AltLex", "AltLexC", "EntRel", "NoRel", "Hypophora"}) {
    if (std::ranges::equal(folded, std::string_view(type), {}, {}, [](char letter) { return letter | ' '; }))
      return type;
  }
  return folded == "_" ? "" : std::string(trim(name));
}

std::string sense_named(std::string_view name) {
  std::string sense = case_folded(trim(name));
  for (std::size_t at = 0; at < sense.size(); ++at) {
    if ((at == 0 || sense[at - 1] == '.') && sense[at] >= 'a' && sense[at] <= 'z') sense[at] -= 'a' - 'A';
  }
  return sense;
}

bool is_sense_name(std::string_view name) {
  const std::string sense = sense_named(name);
  return sense == "Hypophora" || sense == "Entrel" || sense == "Norel" ||
         std::ranges::any_of(std::array{"Comparison.", "Contingency.", "Expansion.", "Temporal."},
                             [&](const char* top) { return sense.starts_with(top); });
}

std::string_view second_level(std::string_view sense) {
  return sense.substr(0, sense.find('.', sense.find('.') + 1));
}

void add_sense(DiscourseRelation& relation, std::string_view sense) {
  std::string name = sense_named(sense);
  if (name.empty() || name == "_" || name == "Entrel" || name == "Norel") return;
  if (std::ranges::count(relation.senses, name) == 0) relation.senses.push_back(std::move(name));
}

void merge_senses(std::vector<DiscourseRelation>& relations) {
  const auto before = [&](std::size_t i, std::size_t j) {
    const auto key = [](const DiscourseRelation& r) {
      return std::tie(r.arg1, r.arg2, r.connective, r.type);
    };
    return key(relations[i]) < key(relations[j]);
  };
  std::set<std::size_t, decltype(before)> firsts(before);
  for (std::size_t i = 0; i < relations.size(); ++i) {
    const std::size_t kept = firsts.size();
    if (kept < i) relations[kept] = std::move(relations[i]);
    const auto [first, added] = firsts.insert(kept);
    if (added) continue;
    for (const std::string& sense : relations[kept].senses) add_sense(relations[*first], sense);
  }
  relations.resize(firsts.size());
}

std::vector<Span> united(std::vector<Span> spans) {
  std::ranges::sort(spans);
  std::vector<Span> joined;
  for (const Span span : spans) {
    if (span.size() == 0) continue;
    if (joined.empty() || span.start > joined.back().end) joined.push_back(span);
    joined.back().end = std::max(joined.back().end, span.end);
  }
  return joined;
}

std::vector<Span> without(const Document& document, std::span<const Span> spans,
                          std::span<const Span> holes) {
  std::vector<Span> rest;
  const auto keep = [&](Span span) {
    if (span.start < span.end && !trim(document.slice(span)).empty()) rest.push_back(trimmed(document, span));
  };
  for (Span span : spans) {
    for (auto hole = std::ranges::upper_bound(holes, span.start, {}, &Span::end);
         hole != holes.end() && hole->start < span.end; ++hole) {
      keep({span.start, hole->start});
      span.start = hole->end;
    }
    keep(span);
  }
  return rest;
}

DiscourseRelation with_connective_inside(const Document& document, DiscourseRelation relation) {
  const auto spaces = [&](std::size_t start, std::size_t end) {
    constexpr std::size_t widest = 64;
    return start <= end && end - start <= widest && trim(document.slice({start, end})).empty();
  };
  for (const Span word : relation.connective) {
    for (std::vector<Span>* unit : {&relation.arg2, &relation.arg1}) {
      const auto next = std::ranges::lower_bound(*unit, word);
      if (next != unit->end() && next->start < word.end) break;
      if (next != unit->begin() && next[-1].end > word.start) break;
      const bool leads = next != unit->end() && spaces(word.end, next->start);
      const bool follows = next != unit->begin() && spaces(next[-1].end, word.start);
      if (leads) next->start = word.start;
      if (follows) next[-1].end = std::max(word.end, leads ? next->end : 0);
      if (leads || follows) break;
    }
  }
  for (const auto part : relation_parts) relation.*part = united(std::move(relation.*part));
  return relation;
}

}  // namespace danwa
