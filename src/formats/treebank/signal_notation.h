#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/treebank/source.h"
#include "formats/treebank/target.h"

namespace danwa::treebank {

/// GUM writes a signal as `type-subtype-tokens-status`, such as `semantic-repetition-6-8,70-_`. A discourse
/// marker has its words for a subtype.
enum class Notation {
  rsd,    ///< Whole names, and `;` between signals.
  conllu  ///< Short names, and `+` between signals.
};

/// `words` are the indices of the signal's words.
std::string spell_signal(const Signal& signal, std::vector<std::size_t> words, Notation notation,
                         Target& target);

/// The spelled signals as one field, which is `_` without any.
std::string signal_field(const std::vector<std::string>& signals, Notation notation);

class SignalReader {
 public:
  /// `words` are the spans of the document's tokens.
  SignalReader(Source source, const std::vector<Span>& words, Notation notation)
      : source_(source), words_(&words), notation_(notation) {}

  /// Adds the signals of a field, which is a view into the source.
  void read(std::string_view field, int source, bool secondary, std::vector<Signal>& signals);

 private:
  std::vector<Span> tokens(std::string_view list);

  Source source_;
  const std::vector<Span>* words_;
  Notation notation_;
  std::size_t total_ = 0;
};

/// Numbers in increasing order, from 0, as ranges from 1: "6-8,70".
std::string ranges_of(const std::vector<std::size_t>& indices);

/// Reads such ranges, from 1. Empty if `list` is not a list of them.
std::vector<std::pair<int, int>> ranges_in(std::string_view list);

inline bool is_marker(const Signal& signal) { return signal.type == "dm" || signal.type == "orphan"; }

}  // namespace danwa::treebank
