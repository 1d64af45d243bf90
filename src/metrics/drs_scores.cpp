#include "metrics/drs_scores.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "danwa/error.h"
#include "formats/treebank/source.h"
#include "metrics/drs_atoms.h"

namespace danwa::drs {
namespace {

constexpr std::size_t first_part_of_speech = 4;
static_assert(breakdown_rows[first_part_of_speech] == "nouns" && breakdown_rows.back() == "senses");

/// For each gold DRS, its prediction. Boxer makes ids up, so ids need not mean anything.
std::vector<const Drs*> partners_of(const std::vector<Drs>& gold, const std::vector<Drs>& predicted) {
  std::multimap<std::string_view, const Drs*> by_id;
  for (const Drs& drs : predicted) {
    if (!drs.id.empty()) by_id.emplace(drs.id, &drs);
  }
  const auto shared = std::ranges::count_if(gold, [&](const Drs& drs) { return by_id.contains(drs.id); });
  const bool has_ids = 2 * shared > std::ssize(gold);
  std::vector<const Drs*> partners;
  for (std::size_t index = 0; index < gold.size(); ++index) {
    if (!has_ids) {
      if (index < predicted.size()) partners.push_back(&predicted[index]);
      continue;
    }
    const auto partner = by_id.lower_bound(gold[index].id);
    if (partner == by_id.end() || partner->first != gold[index].id) {
      throw InputError(
          fmt::format("gold {} has no prediction with its id; add one, with no clauses if need be",
                      name_of(index, gold[index].id)));
    }
    partners.push_back(partner->second);
    by_id.erase(partner);
  }
  if (gold.size() != predicted.size()) {
    throw InputError(fmt::format(
        "there are {} gold and {} predicted DRSs; give one for each, and for one that failed any ill-formed "
        "clause, as a blank line is none",
        gold.size(), predicted.size()));
  }
  return partners;
}

/// Calls `count` with each row of the breakdown in which an atom stands.
template <class Count>
void tally(PairScore& score, const Atoms::Detail& detail, Count count) {
  count(score.all);
  count(score.breakdown[static_cast<int>(detail.category)]);
  const std::size_t part =
      detail.lemma.empty() ? std::string_view::npos : std::string_view("nvar").find(detail.lemma.back());
  if (part != std::string_view::npos) count(score.breakdown[first_part_of_speech + part]);
}

/// Of the concepts whose referent has the right word or the right synset, those with the right synset.
Counts count_senses(const Atoms& produced, const Atoms& gold, const Mapping& mapping) {
  std::set<std::pair<int, std::string_view>> lemmas;
  std::set<std::pair<int, std::string_view>> synsets;
  for (std::size_t atom = 0; atom < gold.atoms.size(); ++atom) {
    const Atoms::Detail& detail = gold.details[atom];
    if (detail.referent == no_variable) continue;
    lemmas.emplace(detail.referent, detail.lemma);
    synsets.emplace(detail.referent, gold.atoms[atom].label);
  }
  Counts counts;
  for (std::size_t atom = 0; atom < produced.atoms.size(); ++atom) {
    const Atoms::Detail& detail = produced.details[atom];
    if (detail.referent == no_variable) continue;
    const int image = mapping.images[detail.referent];
    const bool right = synsets.contains({image, produced.atoms[atom].label});
    if (right || lemmas.contains({image, detail.lemma})) counts += {right, 1, 1};
  }
  return counts;
}

PairScore score_pair(const Drs& gold, const Drs& predicted, Signature signature, const WordNet* wordnet,
                     std::int64_t steps) {
  const auto atoms_of = [&](const Drs& drs) {
    Atoms atoms = drs.sbn ? counted_triples(drs) : counted_clauses(drs, wordnet);
    if (atoms.atoms.size() <= most_atoms) return atoms;
    throw LimitError(
        fmt::format("more than {} clauses to match; split the text into shorter ones", most_atoms));
  };
  if (gold.sbn != predicted.sbn)
    throw InputError("only one side is in SBN; give both in one notation, as with 'danwa convert --to sbn'");
  PairScore score{
      .id = gold.id, .fault = fault_of(predicted, signature), .gold_fault = fault_of(gold, signature)};
  const Atoms expected = atoms_of(gold);
  for (const Atoms::Detail& detail : expected.details)
    tally(score, detail, [](Counts& counts) { ++counts.gold; });
  if (score.fault) {
    tally(score, {Category::concepts, "dummy.n"}, [](Counts& counts) { ++counts.predicted; });
    return score;
  }
  const Atoms produced = atoms_of(predicted);
  const Mapping mapping = best_mapping(produced.atoms, expected.atoms, steps);
  for (std::size_t atom = 0; atom < produced.atoms.size(); ++atom) {
    tally(score, produced.details[atom], [&](Counts& counts) { counts += {mapping.matched[atom], 0, 1}; });
  }
  score.breakdown.back() = count_senses(produced, expected, mapping);
  score.at_most = mapping.at_most;
  return score;
}

}  // namespace

std::string name_of(std::size_t index, std::string_view id) {
  return fmt::format("DRS {}{}", index + 1, id.empty() ? "" : " " + treebank::in_quotes(id));
}

Scores score_drs(const std::vector<Drs>& gold, const std::vector<Drs>& predicted, const ScoreOptions& options,
                 Threads& threads) {
  if (gold.empty()) throw InputError("there is no gold DRS to score against");
  const std::vector<const Drs*> partners = partners_of(gold, predicted);
  Scores scores{signature_for(gold, options.signature), false, std::vector<PairScore>(gold.size())};
  scores.synsets = scores.signature != Signature::pmb5 && options.wordnet != "none";
  std::optional<WordNet> wordnet;
  if (scores.synsets) wordnet.emplace(options.wordnet);
  threads.for_each(gold.size(), [&](std::size_t index) {
    const auto placed = [&](const Error& error) {
      return fmt::format("{}: {}", name_of(index, gold[index].id), error.what());
    };
    try {
      scores.pairs[index] =
          score_pair(gold[index], *partners[index], scores.signature, wordnet ? &*wordnet : nullptr,
                     std::int64_t{1'000'000} * options.million_steps);
    } catch (const LimitError& error) {
      throw LimitError(placed(error));
    } catch (const InputError& error) {
      throw InputError(placed(error));
    }
  });
  return scores;
}

}  // namespace danwa::drs
