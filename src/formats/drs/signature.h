#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What the fields of a clause mean, in the releases of the Parallel Meaning Bank (PMB).
namespace danwa::drs {

using Fields = std::vector<std::string>;

enum class Kind {
  referent,        ///< b1 REF x1
  lexical,         ///< b1 dog "n.01" x1
  role,            ///< b1 Agent e1 x1
  comparison,      ///< b1 TPR t1 "now"
  relation,        ///< b1 NEGATION b2 or, in release 2.2.0, b0 CONTRAST b1 b2
  presupposition,  ///< b1 PRESUPPOSITION b2
  scope,           ///< b1 NOT b2, b0 IMP b1 b2
  proposition,     ///< b1 PRP x1 b2
  segment          ///< b0 DRS b1
};

struct Operator {
  Kind kind = Kind::role;
  /// A letter for each field: b box, o the operator, x referent, c constant, t referent or constant.
  std::string_view types;
};

/// Tells a clause's kind from the spelling of its operator and the number of its fields, in any release.
std::optional<Operator> operator_of(const Fields& fields);

/// An inventory of operators. `open` has every operator that is spelled as one.
enum class Signature { pmb2, pmb3, pmb5, open };

/// "2.2.0", "3.0.0", "5.1.0" or "open".
std::string_view name_of(Signature signature);

/// Whether the signature has this operator. It has every concept.
bool allows(Signature signature, std::string_view name, const Operator& found);

/// Whether `word` is among the space-separated `words`.
bool is_among(std::string_view word, std::string_view words);

inline bool is_constant(std::string_view field) {
  return field.size() >= 2 && field.starts_with('"') && field.ends_with('"');
}

/// A constant without its quotes; any other field as it is.
inline std::string_view unquoted(std::string_view field) {
  return is_constant(field) ? field.substr(1, field.size() - 2) : field;
}

inline std::string as_constant(std::string_view value) { return '"' + std::string(value) + '"'; }

/// Whether it is a part of speech and a number, such as n.01, without quotes.
bool is_sense(std::string_view text);

/// In a synset of SBN, such as dog.n.01, the offset of the dot after the lemma; else 0.
std::size_t lemma_end(std::string_view token);

inline bool is_synset(std::string_view token) { return lemma_end(token) > 0; }

/// Whether a concept may have this name.
bool is_lemma(std::string_view name);

/// Whether the field is an index of the relative form or of SBN, such as $-2 or +3. Readers leave one in a
/// clause where it points outside the DRS.
bool is_dangling(std::string_view field);

/// A link from one box to another.
struct Link {
  std::string_view from;
  std::string_view name;
  std::string_view to;
};

/// The links that a clause states, in the terms of release 3.0.0: IMP is a CONDITION and a CONSEQUENCE.
/// Presuppositions and propositions are not among them.
std::vector<Link> links_of(const Fields& fields, const Operator& found);

}  // namespace danwa::drs
