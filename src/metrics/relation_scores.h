#pragma once

#include <array>
#include <map>
#include <string>

#include "danwa/document.h"
#include "metrics/counts.h"
#include "metrics/statistics.h"

namespace danwa {

/// Spans are compared by the letters and digits that they cover, senses to their second level, and a
/// predicted sense is right if it is any of the gold ones.
struct RelationCounts {
  /// By type, of the relations with a sense. `predicted` are those that have the same arguments on both
  /// sides.
  std::map<std::string, Counts> senses;
  std::map<std::string, Confusion> confusions;

  Counts connectives;
  Counts explicit_arguments;  ///< The connective and both arguments.
  Counts explicit_senses;     ///< Those and the sense.
  Counts implicit_arguments;  ///< Of the implicit relations across a sentence's end.
  Counts implicit_senses;
  Counts entity_relations;
  Counts signals;           ///< The words of the tree's `dm` signals.
  Counts anchored_signals;  ///< Those and the boundary at which their relation joins its two sides.
};

inline constexpr auto relation_measures = std::to_array<std::pair<const char*, Counts RelationCounts::*>>(
    {{"connectives", &RelationCounts::connectives},
     {"explicit_arguments", &RelationCounts::explicit_arguments},
     {"explicit_senses", &RelationCounts::explicit_senses},
     {"implicit_arguments", &RelationCounts::implicit_arguments},
     {"implicit_senses", &RelationCounts::implicit_senses},
     {"entity_relations", &RelationCounts::entity_relations},
     {"signals", &RelationCounts::signals},
     {"anchored_signals", &RelationCounts::anchored_signals}});

/// Throws InputError if the texts differ in their letters.
RelationCounts score_relations(const Document& gold, const Document& predicted);

}  // namespace danwa
