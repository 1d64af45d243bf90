#include "structure/spanning_tree.h"

#include <cmath>
#include <numeric>
#include <queue>
#include <tuple>
#include <utility>

namespace danwa {
namespace {

struct Entrance {
  double gain = 0;
  int dependent = 0;
  int head = no_head;

  /// An arc from the root is taken only where there is no other, which gives the fewest roots.
  bool operator<(const Entrance& other) const {
    return std::tuple(head != no_head, gain) < std::tuple(other.head != no_head, other.gain);
  }
};

/// A word, or a cycle of groups that has been contracted.
struct Group {
  std::priority_queue<Entrance> entrances = {};
  double shift = 0;  ///< Yet to be added to each entrance's gain.
  Entrance chosen = {};
  int cycle = -1;  ///< The group that it became part of.
  int walk = -1;   ///< The word from which the walk set out that reached it.

  /// Takes the other's entrances, each now worth what it gains over the one that the other chose.
  void absorb(Group& other) {
    other.shift -= other.chosen.gain;
    if (entrances.size() < other.entrances.size()) {
      entrances.swap(other.entrances);
      std::swap(shift, other.shift);
    }
    for (; !other.entrances.empty(); other.entrances.pop()) {
      Entrance entrance = other.entrances.top();
      entrance.gain += other.shift - shift;
      entrances.push(entrance);
    }
    other.entrances = {};
  }
};

class Contraction {
 public:
  Contraction(int words, std::span<const Arc> arcs) : words_(words), groups_(words), outermost_(2 * words) {
    std::iota(outermost_.begin(), outermost_.end(), 0);
    for (const Arc& arc : arcs) {
      groups_[arc.dependent].entrances.push(
          {std::isfinite(arc.score) ? arc.score : 0, arc.dependent, arc.head});
    }
    for (int word = 0; word < words; ++word) {
      if (groups_[word].walk < 0) walk_from(word);
    }
  }

  /// From the outside in: a group's entrance overrules those of the groups that it passes on its way in.
  std::vector<int> heads() const {
    std::vector<int> found(words_);
    std::vector<bool> overruled(groups_.size());
    for (int group = static_cast<int>(groups_.size()) - 1; group >= 0; --group) {
      if (overruled[group]) continue;
      const Entrance& entrance = groups_[group].chosen;
      found[entrance.dependent] = entrance.head;
      for (int inner = entrance.dependent; inner != group; inner = groups_[inner].cycle)
        overruled[inner] = true;
    }
    return found;
  }

 private:
  int outermost(int group) {
    while (outermost_[group] != group) group = outermost_[group] = outermost_[outermost_[group]];
    return group;
  }

  /// Follows the best entrances backwards, to the root or to an earlier walk.
  void walk_from(int word) {
    std::vector<int> path;
    for (int group = word; groups_[group].walk < 0;) {
      groups_[group].walk = word;
      path.push_back(group);
      const int head = choose_entrance(group);
      if (head == no_head) return;
      group = outermost(head);
      if (groups_[group].walk == word) group = contract(path, group);
    }
  }

  /// There is always one, since each word has an arc from the root.
  int choose_entrance(int index) {
    Group& group = groups_[index];
    do {
      group.chosen = group.entrances.top();
      group.entrances.pop();
    } while (group.chosen.head != no_head && outermost(group.chosen.head) == index);
    group.chosen.gain += group.shift;
    return group.chosen.head;
  }

  /// Makes one group of the path's end, from `first` on.
  int contract(std::vector<int>& path, int first) {
    const int cycle = static_cast<int>(groups_.size());
    groups_.emplace_back();
    for (int member = -1; member != first; path.pop_back()) {
      member = path.back();
      groups_[cycle].absorb(groups_[member]);
      groups_[member].cycle = outermost_[member] = cycle;
    }
    return cycle;
  }

  int words_;
  std::vector<Group> groups_;
  std::vector<int> outermost_;
};

}  // namespace

std::vector<int> best_spanning_tree(int words, std::span<const Arc> arcs) {
  return Contraction(words, arcs).heads();
}

}  // namespace danwa
