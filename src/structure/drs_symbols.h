#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa::drs {

/// One step of a parser: a token of the vocabulary and, for a pointer, its word.
struct Symbol {
  int token = 0;
  int word = -1;
};

/// The relative form as a parser writes it. An operator tells where its clause ends, so there is no ***. With
/// pointers, a position token such as #3_2 is `point` at word 3 and `more` at word 5.
class Symbols {
 public:
  static constexpr int end = 0;  ///< It also comes before the first step.
  static constexpr int point = 1;
  static constexpr int more = 2;

  enum class Class : std::uint8_t { special, box, referent, op, lemma, sense, constant };

  /// The tokens of these clauses that a vocabulary needs.
  static std::vector<std::string> tokens_of(const std::vector<Clause>& clauses, bool pointers);

  Symbols(const std::vector<std::string>& tokens, bool pointers);

  int size() const { return static_cast<int>(entries_.size()); }
  bool has_pointers() const { return pointers_; }
  const std::string& text(int token) const { return entries_[token].text; }
  Class class_of(int token) const { return entries_[token].kind; }
  /// Of an operator, as Operator::types.
  std::string_view types(int token) const { return entries_[token].types; }

  /// With `end` last. Nothing if the vocabulary lacks a token.
  std::optional<std::vector<Symbol>> of(const std::vector<Clause>& clauses) const;

 private:
  struct Entry {
    std::string text = {};
    Class kind = Class::special;
    std::string_view types = {};
  };

  bool pointers_;
  std::vector<Entry> entries_;
  std::map<std::string, int> numbers_;
};

}  // namespace danwa::drs
