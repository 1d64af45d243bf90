#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/threads.h"
#include "danwa/document.h"
#include "metrics/counts.h"
#include "structure/drs_check.h"

namespace danwa::drs {

/// The most clauses or triples of a DRS that is scored. The search holds every two with one label.
inline constexpr std::size_t most_atoms = 2000;

struct ScoreOptions {
  std::optional<Signature> signature = {};  ///< See signature_for().
  std::string wordnet = {};                 ///< WordNet's folder, "none", or empty for the usual one.
  int million_steps = 20;                   ///< For the search of one pair.
};

inline constexpr auto breakdown_rows = std::to_array<std::string_view>(
    {"operators", "roles", "concepts", "boxes", "nouns", "verbs", "adjectives", "adverbs", "senses"});

struct PairScore {
  std::string id;
  Counts all = {};
  std::array<Counts, breakdown_rows.size()> breakdown = {};
  std::int64_t at_most = 0;  ///< Above `all.matched` if the search was stopped.
  Fault fault = {};
  Fault gold_fault = {};
};

struct Scores {
  Signature signature = Signature::pmb3;
  bool synsets = false;          ///< Whether synonyms match.
  std::vector<PairScore> pairs;  ///< In the order of the gold DRSs.
};

/// Scores as Counter does or, for SBN, as Smatch does, but with the best mapping. An ill-formed prediction is
/// one produced clause; an ill-formed gold DRS counts as it stands.
///
/// DRSs are paired by id if most gold ids are among the predicted ones, and else in their order. Throws
/// InputError if one has no partner.
Scores score_drs(const std::vector<Drs>& gold, const std::vector<Drs>& predicted, const ScoreOptions& options,
                 Threads& threads);

/// A report for the terminal, or one line of JSON.
std::string report_of(const Scores& scores, bool json);

/// "DRS 12", counting from 1, and the id if there is one.
std::string name_of(std::size_t index, std::string_view id);

}  // namespace danwa::drs
