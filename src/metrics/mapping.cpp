#include "metrics/mapping.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "metrics/assignment.h"

namespace danwa::drs {
namespace {

/// That a produced variable maps to a gold one.
struct Pair {
  int produced = 0;
  int gold = 0;
  double worth = 0;
  bool live = false;
};

/// An atom's claim on a pair. An atom is matched once, so of its candidates only one is paid there.
struct Claim {
  int pair = 0;
  int candidates = 0;
  double share = 0;
  int holder = -1;
};

/// That a produced atom is a gold one. Its shares sum to 1.
struct Candidate {
  int atom = 0;
  int size = 0;
  std::array<int, 3> pairs = {};
  std::array<int, 3> claims = {};
  std::array<double, 3> shares = {};
};

/// A part of the search: the candidates that are still allowed.
struct Branch {
  std::vector<int> live;
  int bound = 0;
};

int count_variables(std::span<const Atom> atoms) {
  int count = 0;
  for (const Atom& atom : atoms) count = std::max(count, std::ranges::max(atom.variables) + 1);
  return count;
}

class MappingSearch {
 public:
  MappingSearch(std::span<const Atom> produced, std::span<const Atom> gold, std::int64_t steps)
      : atoms_(produced.size()),
        columns_(count_variables(gold)),
        steps_(steps),
        offers_(count_variables(produced)) {
    std::map<std::string_view, std::pair<std::vector<int>, std::vector<int>>> by_label;
    for (int atom = 0; atom < std::ssize(produced); ++atom)
      by_label[produced[atom].label].first.push_back(atom);
    for (int atom = 0; atom < std::ssize(gold); ++atom) by_label[gold[atom].label].second.push_back(atom);
    for (const auto& [label, sides] : by_label) {
      ceiling_ += static_cast<int>(std::min(sides.first.size(), sides.second.size()));
      for (const int atom : sides.first) {
        first_claim_ = static_cast<int>(claims_.size());
        for (const int other : sides.second) {
          std::array<int, 3> images = gold[other].variables;
          add_candidate(atom, produced[atom].variables, images);
          if (!gold[other].symmetric || images[1] == images[2]) continue;
          std::swap(images[1], images[2]);
          add_candidate(atom, produced[atom].variables, images);
        }
      }
    }
    for (Candidate& candidate : candidates_) share_out(candidate);
  }

  Mapping run() && {
    std::vector<Branch> open = {{std::vector<int>(candidates_.size()), ceiling_}};
    std::iota(open[0].live.begin(), open[0].live.end(), 0);
    best_images_.assign(offers_.size(), no_column);
    for (int rounds = first_rounds; !open.empty() && (steps_ > 0 || rounds == first_rounds);
         rounds = later_rounds) {
      Branch branch = std::move(open.back());
      open.pop_back();
      tighten(branch, rounds);
      if (branch.bound > best_) divide(branch, open);
    }

    Mapping mapping{std::vector<int>(offers_.size(), no_variable), std::vector<bool>(atoms_)};
    images_ = best_images_;
    for (const Candidate& candidate : candidates_) {
      if (!holds(candidate)) continue;
      mapping.matched[candidate.atom] = true;
      ++mapping.count;
      for (int at = 0; at < candidate.size; ++at) {
        const Pair& pair = pairs_[candidate.pairs[at]];
        mapping.images[pair.produced] = pair.gold;
      }
    }
    mapping.at_most = mapping.count;
    for (const Branch& branch : open) mapping.at_most = std::max(mapping.at_most, branch.bound);
    return mapping;
  }

 private:
  static constexpr int first_rounds = 400;
  static constexpr int later_rounds = 20;
  static constexpr double rounding = 1e-9;

  void add_candidate(int atom, const std::array<int, 3>& variables, const std::array<int, 3>& images) {
    for (int at = 1; at < 3; ++at) {
      for (int before = 0; before < at; ++before) {
        if ((variables[at] == variables[before]) != (images[at] == images[before])) return;
      }
    }
    Candidate& candidate = candidates_.emplace_back(Candidate{atom});
    for (int at = 0; at < 3; ++at) {
      if (variables[at] == no_variable ||
          std::count(variables.begin(), variables.begin() + at, variables[at]) > 0)
        continue;
      const auto [entry, is_new] =
          pair_numbers_.try_emplace(variables[at] * columns_ + images[at], pairs_.size());
      const int pair = entry->second;
      if (is_new) {
        pairs_.push_back({variables[at], images[at]});
        last_claims_.push_back(-1);
      }
      if (last_claims_[pair] < first_claim_) {
        last_claims_[pair] = static_cast<int>(claims_.size());
        claims_.push_back({pair});
      }
      ++claims_[last_claims_[pair]].candidates;
      candidate.pairs[candidate.size] = pair;
      candidate.claims[candidate.size++] = last_claims_[pair];
    }
  }

  /// A pair that many of the atom's candidates have, such as one of boxes, tells little and starts with
  /// little.
  void share_out(Candidate& candidate) const {
    double sum = 0;
    for (int at = 0; at < candidate.size; ++at)
      sum += candidate.shares[at] = 1.0 / claims_[candidate.claims[at]].candidates;
    for (double& share : candidate.shares) share /= sum;
  }

  bool is_chosen(int pair) const { return images_[pairs_[pair].produced] == pairs_[pair].gold; }

  bool holds(const Candidate& candidate) const {
    return std::all_of(candidate.pairs.begin(), candidate.pairs.begin() + candidate.size,
                       [&](int pair) { return is_chosen(pair); });
  }

  void list_live(const Branch& branch) {
    for (const int pair : live_pairs_) pairs_[pair].live = false;
    live_pairs_.clear();
    for (const int index : branch.live) {
      const Candidate& candidate = candidates_[index];
      for (int at = 0; at < candidate.size; ++at) {
        if (!std::exchange(pairs_[candidate.pairs[at]].live, true))
          live_pairs_.push_back(candidate.pairs[at]);
      }
    }
  }

  /// Solves the relaxation, and returns its value. Its assignment is a mapping too, perhaps the best so far.
  double relax(const Branch& branch) {
    for (const int pair : live_pairs_) pairs_[pair].worth = 0;
    for_each_share(branch, [&](int /*index*/, Claim& claim, double /*share*/) { claim = {claim.pair}; });
    for_each_share(branch, [&](int index, Claim& claim, double share) {
      if (share <= claim.share) return;
      pairs_[claim.pair].worth += share - std::exchange(claim.share, share);
      claim.holder = index;
    });
    for (std::vector<Offer>& offers : offers_) offers.clear();
    for (const int index : live_pairs_) {
      Pair& pair = pairs_[index];
      // Of equal pairs, those whose variables come at about the same place are the likelier to fit together.
      pair.worth += 1e-6 / (1 + std::abs(pair.produced - pair.gold));
      offers_[pair.produced].push_back({pair.gold, pair.worth});
    }
    images_ = best_assignment(offers_, columns_);
    steps_ -= std::ssize(branch.live) + std::ssize(offers_) +
              std::ssize(live_pairs_) * (1 + std::ssize(offers_) / 64);

    int count = 0;
    for (const int index : branch.live) {
      const Candidate& candidate = candidates_[index];
      if (!holds(candidate)) continue;
      ++count;
      for (int at = 0; at < candidate.size; ++at) {
        Claim& claim = claims_[candidate.claims[at]];
        if (candidate.shares[at] >= claim.share - rounding) claim.holder = index;
      }
    }
    if (count > best_) {
      best_ = count;
      best_images_ = images_;
    }
    double value = 0;
    for (const int pair : live_pairs_) value += is_chosen(pair) ? pairs_[pair].worth : 0;
    return value;
  }

  template <class Visit>
  void for_each_share(const Branch& branch, Visit visit) {
    for (const int index : branch.live) {
      const Candidate& candidate = candidates_[index];
      for (int at = 0; at < candidate.size; ++at)
        visit(index, claims_[candidate.claims[at]], candidate.shares[at]);
    }
  }

  /// For each of a candidate's pairs, how much more often than its others the relaxation paid it.
  std::array<double, 3> excess(int index) const {
    const Candidate& candidate = candidates_[index];
    std::array<double, 3> paid = {};
    for (int at = 0; at < candidate.size; ++at)
      paid[at] = claims_[candidate.claims[at]].holder == index && is_chosen(candidate.pairs[at]);
    const double mean = (paid[0] + paid[1] + paid[2]) / candidate.size;
    for (int at = 0; at < candidate.size; ++at) paid[at] -= mean;
    return paid;
  }

  /// Polyak's steps, which shrink when the bound stalls. Momentum did not make them faster.
  void tighten(Branch& branch, int rounds) {
    constexpr int patience = 5;
    list_live(branch);
    double lowest = HUGE_VAL;
    double pace = 1;
    for (int stalled = 0; rounds > 0 && branch.bound > best_ && pace > 1.0 / 64; --rounds) {
      const double value = relax(branch);
      branch.bound = std::min(branch.bound, static_cast<int>(std::floor(value + rounding)));
      if (branch.bound <= best_ || steps_ <= 0) return;
      stalled = value < lowest ? 0 : stalled + 1;
      lowest = std::min(lowest, value);
      if (stalled > 0 && stalled % patience == 0) pace /= 2;

      double norm = 0;
      slopes_.clear();
      for (const int index : branch.live) {
        const std::array<double, 3> slope = excess(index);
        const double square = std::inner_product(slope.begin(), slope.end(), slope.begin(), 0.0);
        if (square > 0) slopes_.emplace_back(index, slope);
        norm += square;
      }
      for (const auto& [index, slope] : slopes_) {
        for (int at = 0; at < 3; ++at)
          candidates_[index].shares[at] -= pace * (value - best_) / norm * slope[at];
      }
    }
  }

  /// Divides on the contested pair that the relaxation is most mistaken about: with it, or without it.
  void divide(const Branch& branch, std::vector<Branch>& open) {
    std::vector<int> in_row(offers_.size());
    std::vector<int> in_column(columns_);
    for (const int index : live_pairs_) {
      Pair& pair = pairs_[index];
      ++in_row[pair.produced];
      ++in_column[pair.gold];
      pair.worth = 0;
    }
    for_each_share(branch, [&](int index, Claim& claim, double share) {
      const Candidate& candidate = candidates_[index];
      if (claim.holder != index || !is_chosen(claim.pair) || holds(candidate)) return;
      for (int at = 0; at < candidate.size; ++at) pairs_[candidate.pairs[at]].worth += std::abs(share);
    });
    const Pair* split = nullptr;
    for (const int index : live_pairs_) {
      const Pair& pair = pairs_[index];
      const bool contested = in_row[pair.produced] > 1 || in_column[pair.gold] > 1;
      if (contested && (split == nullptr || pair.worth > split->worth)) split = &pair;
    }
    // Then the assignment has taken every pair, and nothing is left to win.
    if (split == nullptr) return;

    Branch with{{}, branch.bound};
    Branch without{{}, branch.bound};
    for (const int index : branch.live) {
      const Candidate& candidate = candidates_[index];
      bool uses = false;
      bool excludes = false;
      for (int at = 0; at < candidate.size; ++at) {
        const Pair& pair = pairs_[candidate.pairs[at]];
        uses |= &pair == split;
        excludes |= (pair.produced == split->produced) != (pair.gold == split->gold);
      }
      if (!excludes) with.live.push_back(index);
      if (!uses) without.live.push_back(index);
    }
    open.push_back(std::move(without));
    open.push_back(std::move(with));
  }

  std::size_t atoms_;
  int columns_;
  std::int64_t steps_;
  int ceiling_ = 0;
  std::vector<Pair> pairs_;
  std::vector<Claim> claims_;
  std::vector<Candidate> candidates_;

  // While the candidates are listed.
  std::unordered_map<int, int> pair_numbers_;
  std::vector<int> last_claims_;
  int first_claim_ = 0;

  std::vector<int> live_pairs_;
  std::vector<std::vector<Offer>> offers_;
  std::vector<std::pair<int, std::array<double, 3>>> slopes_;
  std::vector<int> images_, best_images_;
  int best_ = 0;
};

}  // namespace

Mapping best_mapping(std::span<const Atom> produced, std::span<const Atom> gold, std::int64_t steps) {
  return MappingSearch(produced, gold, steps).run();
}

}  // namespace danwa::drs
