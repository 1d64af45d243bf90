#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "danwa/document.h"
#include "formats/drs/signature.h"

namespace danwa::drs {

/// Why a DRS is ill-formed, or nothing if it is well-formed.
using Fault = std::optional<std::string>;

inline constexpr int most_boxes = 1024;

/// Checks a DRS clause by clause, by the rules of the PMB's Referee (van Noord et al. 2018). For SBN they
/// are those of the PMB's scorer: known operators, indices that resolve, and no cycle.
class Checker {
 public:
  explicit Checker(Signature signature) : signature_(signature) {}

  /// Why no DRS with the clauses so far can have this one: its operator, its fields or their types.
  Fault refusal(const Fields& clause) const;

  /// Takes a clause without a refusal. Throws LimitError past `most_boxes`.
  void add(const Fields& clause);

  /// The referents that conditions use and no REF introduces.
  std::vector<std::string> unbound() const;

  /// Whether a box is subordinate to itself.
  Fault loop() const;

  /// A box that nothing connects with the first one.
  std::optional<std::string> loose_box() const;

  /// What is wrong with the DRS if it ends here.
  Fault fault() const;

 private:
  class Subordination;
  using Edge = std::pair<int, int>;

  struct Referent {
    std::set<int> introducers;
    std::set<int> users;
  };

  int box_named(const std::string& name);
  Subordination subordination() const;
  Fault loop_in(const Subordination& order) const;
  std::optional<std::string> loose_box(const Subordination& order) const;
  Fault loose_segment(const Subordination& order) const;
  Fault cycle_of_sbn() const;

  Signature signature_;
  bool empty_ = true;
  std::vector<std::string> boxes_;
  std::map<std::string, int> box_numbers_;
  std::map<std::string, Referent> referents_;
  std::set<Edge> nested_;   // The second box stands inside the first.
  std::set<Edge> ordered_;  // A discourse relation or a presupposition leads from the first to the second.
  std::set<Edge> segments_,
      related_;  // Of release 2.2.0: a box's DRS clauses, and the boxes that it relates.
  std::multimap<std::string, std::string> arcs_;  // Of SBN's graph.
};

/// The fault of the first clause that has one, which it quotes, or else that of the whole.
Fault fault_of(const Drs& drs, Signature signature);

/// 5.1.0 for SBN, else the one that is `named`, else 2.2.0 if it has more of the clauses than 3.0.0,
/// else 3.0.0. Throws InputError if only some of the DRSs are SBN.
Signature signature_for(const std::vector<Drs>& corpus, std::optional<Signature> named = {});

}  // namespace danwa::drs
