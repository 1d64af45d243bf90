#include "structure/drs_symbols.h"

#include <set>

#include "formats/drs/drs.h"
#include "formats/drs/signature.h"
#include "formats/treebank/source.h"
#include "structure/position_tokens.h"

namespace danwa::drs {
namespace {

/// A second REF of a referent is left out, since its length would not follow from its operator.
std::vector<std::string> unbroken_tokens(std::vector<Clause> clauses) {
  std::set<std::string> introduced;
  std::erase_if(clauses, [&](const Clause& clause) {
    return clause.fields[1] == "REF" && !introduced.insert(clause.fields[2]).second;
  });
  std::vector<std::string> tokens = relative_tokens(clauses);
  std::erase(tokens, clause_break);
  return tokens;
}

}  // namespace

std::vector<std::string> Symbols::tokens_of(const std::vector<Clause>& clauses, bool pointers) {
  std::vector<std::string> tokens = unbroken_tokens(clauses);
  if (pointers)
    std::erase_if(tokens, [](const std::string& token) { return is_position_token(unquoted(token)); });
  return tokens;
}

Symbols::Symbols(const std::vector<std::string>& tokens, bool pointers)
    : pointers_(pointers), entries_(more + 1) {
  for (const std::string& token : tokens) {
    numbers_[token] = size();
    Entry& entry = entries_.emplace_back(Entry{token, Class::lemma});
    auto found = operator_of({"b", token, "x"});
    if (!found) found = operator_of({"b", token, "x", "x"});
    if (found) {
      entry = {token, found->kind == Kind::segment ? Class::special : Class::op, found->types};
    } else if (is_constant(token)) {
      entry.kind = is_sense(unquoted(token)) ? Class::sense : Class::constant;
    } else if (token == new_box || is_dangling(token)) {
      entry.kind = token[0] == '$' ? Class::box : Class::referent;
    }
  }
}

std::optional<std::vector<Symbol>> Symbols::of(const std::vector<Clause>& clauses) const {
  std::vector<Symbol> symbols;
  for (const std::string& token : unbroken_tokens(clauses)) {
    if (pointers_ && is_position_token(unquoted(token))) {
      int word = -1;
      for (const std::string_view step : treebank::split_at(unquoted(token).substr(1), '_')) {
        const int kind = word < 0 ? point : more;
        word = std::max(word, 0) + treebank::number_in(step).value_or(0);
        symbols.push_back({kind, word});
      }
    } else if (const auto found = numbers_.find(token); found != numbers_.end()) {
      symbols.push_back({found->second});
    } else {
      return std::nullopt;
    }
  }
  symbols.push_back({end});
  return symbols;
}

}  // namespace danwa::drs
