#pragma once

#include <memory>

#include "structure/drs_check.h"
#include "structure/drs_symbols.h"

namespace danwa::drs {

/// A DRS that is being written, a symbol at a time. It takes no symbol that would make it ill-formed, and
/// repeats no clause. Copies are cheap.
class Derivation {
 public:
  explicit Derivation(const Symbols& symbols);

  /// Whether a token of this kind may come next. take() may still refuse it.
  bool expects(int token) const;

  /// For a token that it expects. After a refusal the derivation is of no use.
  bool take(Symbol symbol);

  /// A well-formed DRS, with position tokens. If it has not taken `end`, the clauses whose referents lack a
  /// REF are left out, and loose boxes become continuations.
  std::vector<Clause> clauses() const;

 private:
  struct Written {
    Checker checker{Signature::open};
    std::vector<Clause> clauses;
    int referents = 0;
  };

  bool add_field(Symbol symbol);
  bool end_clause();

  const Symbols* symbols_;
  std::shared_ptr<const Written> written_;
  Fields open_;
  std::string_view types_;  // Of the open clause, once it has its operator.
  int boxes_ = 0;
  int last_word_ = -1;  // Of the pointer just before.
};

}  // namespace danwa::drs
