#include "structure/drs_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>

#include "danwa/error.h"
#include "formats/treebank/source.h"

namespace danwa::drs {

using treebank::in_quotes;

/// A transitive relation: the referents of a box are accessible from those below it.
class Checker::Subordination {
 public:
  explicit Subordination(std::size_t boxes) : below_(boxes) {}

  int size() const { return static_cast<int>(below_.size()); }
  bool has(int upper, int lower) const { return below_[upper][lower]; }
  bool empty() const {
    return std::ranges::all_of(below_, [](const auto& row) { return row.none(); });
  }

  void add(int upper, int lower) {
    if (has(upper, lower)) return;
    const auto gained = std::bitset(below_[lower]).set(lower);
    for (int box = 0; box < size(); ++box) {
      if (box == upper || has(box, upper)) below_[box] |= gained;
    }
  }

 private:
  std::vector<std::bitset<most_boxes>> below_;
};

Fault Checker::refusal(const Fields& clause) const {
  const auto found = operator_of(clause);
  if (!found) return "is of no known kind; check its operator and the number of its fields";
  if (!allows(signature_, clause[1], *found))
    return fmt::format("has an operator that signature {} lacks", name_of(signature_));
  const bool sbn = signature_ == Signature::pmb5;
  constexpr std::size_t sense_size = std::string_view(R"("n.01")").size();
  if (found->kind == Kind::lexical && !sbn) {
    if (!is_lemma(clause[1])) return "has a concept that starts with no letter or digit";
    if (clause[2].size() != sense_size || clause[2][1] == 'x')
      return R"(has a sense that is not like "n.01")";
  }
  for (std::size_t at = 0; at < clause.size(); ++at) {
    const std::string& field = clause[at];
    const char type = found->types[at];
    // The scorer of SBN takes a link from before the first box for one from that box.
    if (type == 'o' || (sbn && at == 0 && field.starts_with('<'))) continue;
    if (is_dangling(field)) return fmt::format("has the index {}, which points outside the DRS", field);
    const std::string_view inside = unquoted(field);
    if (inside.empty() || (inside.find('"') != std::string_view::npos && !(sbn && is_constant(field))))
      return "has an empty field or a stray quotation mark";
    if (sbn) continue;
    if (is_constant(field)) {
      if (type == 'b' || type == 'x') return "has a constant where a variable belongs";
      continue;
    }
    if (type == 'c') return "has a variable where a constant belongs";
    bool clashes = type == 'b' ? referents_.contains(field) : box_numbers_.contains(field);
    for (std::size_t other = 0; other < at; ++other) {
      clashes |= other != 1 && clause[other] == field && (found->types[other] == 'b') != (type == 'b');
    }
    if (clashes) return fmt::format("makes {} both a box and a referent", in_quotes(field));
  }
  return std::nullopt;
}

int Checker::box_named(const std::string& name) {
  if (const auto known = box_numbers_.find(name); known != box_numbers_.end()) return known->second;
  if (boxes_.size() == most_boxes)
    throw LimitError(fmt::format("more than {} boxes; split the text into shorter ones", most_boxes));
  boxes_.push_back(name);
  return box_numbers_[name] = static_cast<int>(boxes_.size()) - 1;
}

void Checker::add(const Fields& clause) {
  const auto [kind, types] = operator_of(clause).value();
  empty_ = false;
  if (signature_ == Signature::pmb5) {
    const std::string& from = clause[clause.size() == 3 ? 0 : 2];
    if (!is_constant(from) && !is_constant(clause.back()) &&
        !(kind == Kind::relation && from == clause.back()))
      arcs_.emplace(from, clause.back());
    return;
  }
  const int box = box_named(clause[0]);
  std::vector<int> others;
  for (std::size_t at = 2; at < clause.size(); ++at) {
    if (types[at] == 'b') {
      others.push_back(box_named(clause[at]));
    } else if (!is_constant(clause[at])) {
      Referent& referent = referents_[clause[at]];
      (kind == Kind::referent ? referent.introducers : referent.users).insert(box);
    }
  }
  const bool leads = kind == Kind::presupposition || (kind == Kind::relation && others.size() == 1);
  for (const int other : others) {
    (leads ? ordered_ : kind == Kind::relation ? related_ : nested_).emplace(box, other);
    if (kind == Kind::segment) segments_.emplace(box, other);
  }
  if (kind == Kind::scope && others.size() == 2 && clause[1] != "DIS") nested_.emplace(others[0], others[1]);
}

std::vector<std::string> Checker::unbound() const {
  std::vector<std::string> names;
  for (const auto& [name, referent] : referents_) {
    if (referent.introducers.empty()) names.push_back(name);
  }
  return names;
}

Checker::Subordination Checker::subordination() const {
  Subordination order(boxes_.size());
  for (const auto* edges : {&nested_, &ordered_}) {
    for (const auto& [upper, lower] : *edges) order.add(upper, lower);
  }
  for (const auto& [name, referent] : referents_) {
    for (const int user : referent.users) {
      if (referent.introducers.contains(user)) continue;
      for (const int introducer : referent.introducers) order.add(introducer, user);
    }
  }
  // What is above an inner box, and not itself below the outer one, is above the outer one too. Each round
  // judges by the relation as it stood at its start.
  for (std::vector<Edge> raised;; raised.clear()) {
    for (const auto& [outer, inner] : nested_) {
      for (int box = 0; box < order.size(); ++box) {
        if (order.has(box, inner) && box != outer && !order.has(outer, box) && !order.has(box, outer))
          raised.emplace_back(box, outer);
      }
    }
    if (raised.empty()) return order;
    for (const auto& [upper, lower] : raised) order.add(upper, lower);
  }
}

Fault Checker::loop_in(const Subordination& order) const {
  for (int box = 0; box < order.size(); ++box) {
    if (!order.has(box, box)) continue;
    for (int other = box + 1; other < order.size(); ++other) {
      if (!order.has(box, other) || !order.has(other, box)) continue;
      return fmt::format(
          "boxes {} and {} are each subordinate to the other, by links or by the use of referents",
          in_quotes(boxes_[box]), in_quotes(boxes_[other]));
    }
    return fmt::format("box {} is subordinate to itself", in_quotes(boxes_[box]));
  }
  return std::nullopt;
}

std::optional<std::string> Checker::loose_box(const Subordination& order) const {
  // The Referee lets boxes pass of which no two are linked.
  if (order.empty()) return std::nullopt;
  std::vector<bool> reached(boxes_.size());
  reached[0] = true;
  for (std::vector<int> due = {0}; !due.empty();) {
    const int box = due.back();
    due.pop_back();
    for (int other = 0; other < order.size(); ++other) {
      if (reached[other] || !(order.has(box, other) || order.has(other, box))) continue;
      reached[other] = true;
      due.push_back(other);
    }
  }
  const auto loose = std::find(reached.begin(), reached.end(), false);
  return loose == reached.end() ? std::nullopt : std::optional(boxes_[loose - reached.begin()]);
}

std::optional<std::string> Checker::loose_box() const { return loose_box(subordination()); }

Fault Checker::loose_segment(const Subordination& order) const {
  if (segments_ != related_) return "the boxes of its DRS clauses are not those of its discourse relations";
  std::vector<bool> inside(boxes_.size());
  for (const auto& [outer, inner] : nested_) inside[inner] = true;
  const auto outermost = std::count(inside.begin(), inside.end(), false);
  int mains = 0;
  for (int box = 0; box < order.size(); ++box) {
    int above = 0;
    for (int other = 0; other < order.size(); ++other) above += order.has(other, box);
    mains += !inside[box] && above + 1 == outermost;
  }
  if (mains == 1) return std::nullopt;
  return "it has no single main box, which is subordinate to all other outermost boxes";
}

Fault Checker::cycle_of_sbn() const {
  // Kahn's algorithm: what cannot be sorted lies on a cycle or after one.
  std::map<std::string_view, int> entering;
  for (const auto& [from, to] : arcs_) {
    entering.emplace(from, 0);
    ++entering[to];
  }
  std::vector<std::string_view> sorted;
  for (const auto& [node, count] : entering) {
    if (count == 0) sorted.push_back(node);
  }
  for (std::size_t next = 0; next < sorted.size(); ++next) {
    for (auto [arc, end] = arcs_.equal_range(std::string(sorted[next])); arc != end; ++arc) {
      if (--entering[arc->second] == 0) sorted.emplace_back(arc->second);
    }
  }
  if (sorted.size() == entering.size()) return std::nullopt;
  return "its indices lead in a circle";
}

Fault Checker::loop() const {
  return signature_ == Signature::pmb5 ? cycle_of_sbn() : loop_in(subordination());
}

Fault Checker::fault() const {
  if (empty_) return "it has no clauses";
  if (signature_ == Signature::pmb5) return loop();
  if (const std::vector<std::string> names = unbound(); !names.empty())
    return fmt::format("no REF introduces {}", in_quotes(names[0]));
  const Subordination order = subordination();
  if (Fault found = loop_in(order)) return found;
  if (signature_ == Signature::pmb2 || !segments_.empty()) return loose_segment(order);
  const auto loose = loose_box(order);
  if (!loose) return std::nullopt;
  return fmt::format("nothing connects boxes {} and {}", in_quotes(boxes_[0]), in_quotes(*loose));
}

Fault fault_of(const Drs& drs, Signature signature) {
  Checker checker(signature);
  for (const Clause& clause : drs.clauses) {
    if (const Fault refusal = checker.refusal(clause.fields)) {
      std::string line;
      for (const std::string& field : clause.fields) (line += line.empty() ? "" : " ") += field;
      return fmt::format("clause ({}) {}", unquoted(in_quotes(line)), *refusal);
    }
    checker.add(clause.fields);
  }
  return checker.fault();
}

Signature signature_for(const std::vector<Drs>& corpus, std::optional<Signature> named) {
  if (const auto sbn = std::ranges::count(corpus, true, &Drs::sbn); sbn > 0) {
    if (sbn == std::ssize(corpus)) return Signature::pmb5;
    throw InputError("only some of the DRSs are in SBN; choose one kind of file with --from");
  }
  if (named) return *named;
  // One stray clause must not decide, so the releases' own clauses are counted.
  std::ptrdiff_t older = 0;
  for (const Drs& drs : corpus) {
    for (const Clause& clause : drs.clauses) {
      const auto found = operator_of(clause.fields);
      if (!found) continue;
      older += allows(Signature::pmb2, clause.fields[1], *found);
      older -= allows(Signature::pmb3, clause.fields[1], *found);
    }
  }
  return older > 0 ? Signature::pmb2 : Signature::pmb3;
}

}  // namespace danwa::drs
