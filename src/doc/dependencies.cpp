#include "doc/dependencies.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace danwa {
namespace {

// The way from each node down to one of its nuclear EDUs.
struct Descent {
  int edu = 0;
  int height = 0;
};

std::vector<Descent> descents_of(const RstTree& tree, bool to_last) {
  std::vector<Descent> descents(tree.nodes.size());
  for (std::size_t index = descents.size(); index-- > 0;) {
    const RstNode& node = tree.nodes[index];
    if (is_leaf(node)) descents[index].edu = node.first;
    if (node.role != Role::nucleus || (to_last && descents[node.parent].height > 0)) continue;
    descents[node.parent] = {descents[index].edu, descents[index].height + 1};
  }
  return descents;
}

// Rewrites `chain` dependencies as `li` ones.
void unchain(std::vector<Dependency>& dependencies) {
  std::set<std::pair<int, int>> levels;  // Each head with the heights at which it has dependents.
  for (const Dependency& arc : dependencies) {
    if (!arc.multinuclear) levels.emplace(arc.head, arc.height);
  }
  std::vector<bool> passed(dependencies.size());
  for (int edu = 0; edu < std::ssize(dependencies); ++edu) {
    Dependency& arc = dependencies[edu];
    if (!arc.multinuclear) continue;
    // While the head is a later nucleus itself, the arc may belong to that node or to one above it.
    while (arc.head != no_head && arc.head < edu && !passed[arc.head]) {
      const Dependency& above = dependencies[arc.head];
      if (!above.multinuclear || above.head > arc.head) break;
      const auto top = levels.upper_bound({arc.head, std::numeric_limits<int>::max()});
      const bool any = top != levels.begin() && std::prev(top)->first == arc.head;
      const long beyond = arc.height - (any ? std::prev(top)->second + 1L : 0L);
      if (beyond < 0 || (beyond == 0 && above.relation != arc.relation)) break;
      passed[arc.head] = true;
      arc.height = static_cast<int>(std::min<long>(above.height + beyond, std::numeric_limits<int>::max()));
      arc.head = above.head;
      if (beyond == 0) break;
    }
    levels.emplace(arc.head, arc.height);
  }
}

// In the `hirao` scheme the nuclei of a node have equal dependencies, and the node's satellites hang on the
// first. One on the right then passes over the later nuclei, which shows what they are, though not their
// relation.
void rejoin_nuclei(std::vector<Dependency>& dependencies) {
  std::vector<std::vector<int>> dependents(dependencies.size());
  for (int edu = 0; edu < std::ssize(dependencies); ++edu) {
    if (dependencies[edu].head != no_head) dependents[dependencies[edu].head].push_back(edu);
  }
  std::map<std::tuple<int, int, std::string>, std::vector<int>> equals;
  for (int edu = 0; edu < std::ssize(dependencies); ++edu) {
    Dependency& arc = dependencies[edu];
    std::vector<int>& earlier = equals[{arc.head, arc.height, arc.relation}];
    while (!earlier.empty() && dependents[earlier.back()].back() <= edu) earlier.pop_back();
    if (!earlier.empty()) {
      const int satellite = *std::ranges::upper_bound(dependents[earlier.back()], edu);
      arc = {earlier.back(), "joint", true, dependencies[satellite].height};
    }
    if (!dependents[edu].empty()) earlier.push_back(edu);
  }
}

// Grows each EDU's subtree outwards, level by level, once those of its dependents are whole.
class Projector {
 public:
  explicit Projector(const std::vector<Dependency>& dependencies)
      : dependencies_(dependencies), dependents_(dependencies.size()), waiting_(dependencies.size()) {
    for (int edu = 0; edu < std::ssize(dependencies); ++edu) {
      result_.spines.push_back({result_.builder.add_leaf(edu)});
      ranges_.emplace_back(edu, edu);
      if (const int head = dependencies[edu].head; head != no_head) {
        dependents_[head].push_back(edu);
        ++waiting_[head];
      }
    }
  }

  DependencyTree run() && {
    const int count = static_cast<int>(dependencies_.size());
    for (int edu = 0; edu < count; ++edu) climb(edu);
    for (int edu = 0; edu < count; ++edu) {
      if (waiting_[edu] == done) continue;
      // What still waits lies on a cycle.
      const int head = dependencies_[edu].head;
      result_.cyclic.push_back(edu);
      std::erase(dependents_[head], edu);
      --waiting_[head];
      climb(head);
    }
    return std::move(result_);
  }

 private:
  static constexpr int done = -1;

  void climb(int edu) {
    while (edu != no_head && waiting_[edu] == 0) {
      waiting_[edu] = done;
      project(edu);
      edu = dependencies_[edu].head;
      if (edu != no_head && waiting_[edu] != done) --waiting_[edu];
    }
  }

  // Dependents in the order in which they can join: outwards on each side, else by height.
  std::vector<int> joining_order(int head) const {
    const std::vector<int>& all = dependents_[head];
    const auto rank = [&](int edu) {
      return std::pair(dependencies_[edu].height, !dependencies_[edu].multinuclear);
    };
    auto right = std::ranges::upper_bound(all, head);
    auto left = std::make_reverse_iterator(right);
    std::vector<int> order;
    while (left != all.rend() || right != all.end()) {
      const bool leftwards = right == all.end() || (left != all.rend() && rank(*left) <= rank(*right));
      order.push_back(leftwards ? *left++ : *right++);
    }
    return order;
  }

  void project(int head) {
    auto& [first, last] = ranges_[head];
    std::vector<int>& spine = result_.spines[head];
    const Dependency* previous = nullptr;
    for (const int edu : joining_order(head)) {
      if (ranges_[edu].second + 1 != first && ranges_[edu].first != last + 1) {
        result_.crossing.push_back(edu);
        continue;
      }
      first = std::min(first, ranges_[edu].first);
      last = std::max(last, ranges_[edu].second);
      const Dependency& arc = dependencies_[edu];
      if (previous == nullptr || arc.height != previous->height ||
          arc.multinuclear != previous->multinuclear ||
          (arc.multinuclear && arc.relation != previous->relation)) {
        const int group = result_.builder.add_group();
        result_.builder.attach(spine.back(), group, Role::nucleus,
                               arc.multinuclear ? arc.relation : span_relation);
        spine.push_back(group);
      }
      result_.builder.attach(result_.spines[edu].back(), spine.back(),
                             arc.multinuclear ? Role::nucleus : Role::satellite, arc.relation);
      previous = &arc;
    }
  }

  const std::vector<Dependency>& dependencies_;
  std::vector<std::vector<int>> dependents_;
  std::vector<int> waiting_;
  std::vector<std::pair<int, int>> ranges_;
  DependencyTree result_;
};

}  // namespace

std::vector<int> heights_of(const RstTree& tree) {
  std::vector<int> heights;
  for (const Descent& descent : descents_of(tree, false)) heights.push_back(descent.height);
  return heights;
}

std::vector<Dependency> dependencies_of(const RstTree& given, DependencyScheme scheme) {
  const std::optional<RstTree> split = unmixed(given);
  const RstTree& tree = split ? *split : given;
  const bool chain = scheme == DependencyScheme::chain;
  const std::vector<Descent> to_first = descents_of(tree, false);
  const std::vector<Descent> to_last = chain ? descents_of(tree, true) : std::vector<Descent>();
  std::vector<Dependency> dependencies(tree.empty() ? 0 : tree.nodes.back().last + 1);
  std::vector<int> target(tree.nodes.size(), no_parent);  // The nucleus on which the next one hangs.
  for (int index = 0; index < std::ssize(tree.nodes); ++index) {
    const RstNode& node = tree.nodes[index];
    if (node.role == Role::root) continue;
    Dependency& own = dependencies[to_first[index].edu];
    int& nucleus = target[node.parent];
    if (node.role == Role::satellite) {
      own = {to_first[node.parent].edu, node.relation, false, to_first[node.parent].height - 1};
    } else if (nucleus == no_parent) {
      nucleus = index;
    } else if (scheme == DependencyScheme::hirao) {
      own = dependencies[to_first[nucleus].edu];
    } else {
      const Descent& way = (chain ? to_last : to_first)[nucleus];
      own = {way.edu, node.relation, true, way.height};
      if (chain) nucleus = index;
    }
  }
  return dependencies;
}

DependencyTree tree_from(std::vector<Dependency> dependencies, DependencyScheme scheme) {
  if (scheme == DependencyScheme::chain) unchain(dependencies);
  if (scheme == DependencyScheme::hirao) rejoin_nuclei(dependencies);
  return Projector(dependencies).run();
}

}  // namespace danwa
