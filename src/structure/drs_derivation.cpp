#include "structure/drs_derivation.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "formats/drs/drs.h"
#include "structure/position_tokens.h"

namespace danwa::drs {
namespace {

constexpr std::string_view concept_types = "boct";
constexpr int most_written_boxes = 64;  // The search for a loop takes their number cubed.

/// Adds the clause unless it is refused. Then, or with a loop, it returns false.
bool add_checked(Checker& checker, Fields clause) {
  if (is_position_token(clause[1])) clause[1] = "word";
  if (checker.refusal(clause)) return false;
  checker.add(clause);
  return !checker.loop();
}

}  // namespace

Derivation::Derivation(const Symbols& symbols) : symbols_(&symbols), written_(std::make_shared<Written>()) {}

bool Derivation::expects(int token) const {
  using enum Symbols::Class;
  if (token == Symbols::more) return last_word_ >= 0;
  const Symbols::Class kind = symbols_->class_of(token);
  const bool points = token == Symbols::point && symbols_->has_pointers();
  if (open_.empty()) return kind == box || token == Symbols::end;
  if (open_.size() == 1) return kind == op || kind == lemma || points;
  if (types_ == concept_types) return kind == (open_.size() == 2 ? sense : referent);
  const char type = types_[open_.size()];
  if (type == 'b') return kind == box;
  return kind == referent ? type != 'c' : type != 'x' && (kind == constant || (points && open_.size() == 3));
}

bool Derivation::take(Symbol symbol) {
  const int before = std::exchange(last_word_, symbol.word);
  if (symbol.token == Symbols::end) return !written_->checker.fault();
  if (symbol.token == Symbols::more) {
    if (symbol.word <= before) return false;
    const std::string step = '_' + std::to_string(symbol.word - before);
    if (open_.empty()) {
      auto longer = std::make_shared<Written>(*written_);
      std::string& value = longer->clauses.back().fields.back();
      value.insert(value.size() - 1, step);
      written_ = std::move(longer);
    } else {
      open_.back() += step;
    }
    return true;
  }
  if (!add_field(symbol)) return false;
  if (open_.size() == 2 && open_[1] == "REF") open_.push_back('x' + std::to_string(written_->referents + 1));
  return open_.size() < 3 || open_.size() < types_.size() || end_clause();
}

bool Derivation::add_field(Symbol symbol) {
  using enum Symbols::Class;
  const Symbols::Class kind = symbols_->class_of(symbol.token);
  std::string text = symbols_->text(symbol.token);
  if (symbol.token == Symbols::point) {
    text = '#' + std::to_string(symbol.word);
    if (open_.size() > 1) text = as_constant(text);
  } else if (kind == box || kind == referent) {
    int offset = 0;
    std::from_chars(text.data() + 1, text.data() + text.size(), offset);
    if (text == new_box) ++boxes_;
    const long number = long{offset} + (kind == box ? boxes_ : written_->referents);
    if (number < 1 || (kind == box && number > std::min(boxes_, most_written_boxes))) return false;
    text = (kind == box ? 'b' : 'x') + std::to_string(number);
  }
  if (open_.size() == 1) types_ = kind == op ? symbols_->types(symbol.token) : concept_types;
  open_.push_back(std::move(text));
  return true;
}

bool Derivation::end_clause() {
  if (std::ranges::count(written_->clauses, open_, &Clause::fields) > 0) return false;
  auto longer = std::make_shared<Written>(*written_);
  if (!add_checked(longer->checker, open_)) return false;
  longer->referents += open_[1] == "REF";
  longer->clauses.push_back({std::exchange(open_, {})});
  written_ = std::move(longer);
  return true;
}

std::vector<Clause> Derivation::clauses() const {
  if (!written_->checker.fault()) return written_->clauses;
  const std::vector<std::string> unbound = written_->checker.unbound();
  std::vector<Clause> kept;
  Checker checker(Signature::open);
  for (const Clause& clause : written_->clauses) {
    if (std::find_first_of(clause.fields.begin() + 2, clause.fields.end(), unbound.begin(), unbound.end()) !=
        clause.fields.end())
      continue;
    if (Checker longer = checker; add_checked(longer, clause.fields)) {
      checker = std::move(longer);
      kept.push_back(clause);
    }
  }
  if (kept.empty() || !checker.unbound().empty()) return {{{"b1", "REF", "x1"}}};
  while (const auto loose = checker.loose_box()) {
    kept.push_back({{kept[0].fields[0], "CONTINUATION", *loose}});
    checker.add(kept.back().fields);
  }
  return kept;
}

}  // namespace danwa::drs
