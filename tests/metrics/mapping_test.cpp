#include "metrics/mapping.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

namespace danwa::drs {
namespace {

Atom in_order(Atom atom) {
  if (atom.symmetric && atom.variables[1] > atom.variables[2])
    std::swap(atom.variables[1], atom.variables[2]);
  return atom;
}

// Few labels make many mappings about as good, so that the search must branch.
std::vector<Atom> random_atoms(int count, int variables, std::mt19937& random) {
  std::set<Atom> atoms;
  for (; count > 0; --count) {
    const unsigned label = random() % 5;
    Atom atom{.label = std::to_string(label), .symmetric = label == 4};
    for (unsigned at = 0; at < (label == 0 ? 1 : label < 3 ? 2 : 3); ++at)
      atom.variables[at] = static_cast<int>(random() % variables);
    atoms.insert(in_order(atom));
  }
  return {atoms.begin(), atoms.end()};
}

int matches_under(const std::vector<int>& images, const std::vector<Atom>& produced,
                  const std::vector<Atom>& gold) {
  int count = 0;
  for (Atom atom : produced) {
    for (int& variable : atom.variables) variable = variable == no_variable ? variable : images[variable];
    count += std::binary_search(gold.begin(), gold.end(), in_order(atom));
  }
  return count;
}

TEST(Mapping, IsTheBestOfAllPermutations) {
  std::mt19937 random(1);
  for (int round = 0; round < 150; ++round) {
    const auto produced =
        random_atoms(static_cast<int>(random() % 25), 2 + static_cast<int>(random() % 4), random);
    const auto gold =
        random_atoms(static_cast<int>(random() % 25), 2 + static_cast<int>(random() % 4), random);
    std::vector<int> images(5);
    std::iota(images.begin(), images.end(), 0);
    int best = 0;
    do {
      best = std::max(best, matches_under(images, produced, gold));
    } while (std::next_permutation(images.begin(), images.end()));

    const Mapping mapping = best_mapping(produced, gold, 1'000'000);
    ASSERT_EQ(mapping.count, best) << round;
    ASSERT_EQ(mapping.at_most, best);
    ASSERT_EQ(matches_under(mapping.images, produced, gold), best);
    ASSERT_EQ(std::count(mapping.matched.begin(), mapping.matched.end(), true), best);
  }
}

TEST(Mapping, FindsAHiddenRenaming) {
  std::mt19937 random(2);
  const std::vector<Atom> gold = random_atoms(90, 30, random);
  std::vector<int> names(30);
  std::iota(names.begin(), names.end(), 0);
  std::shuffle(names.begin(), names.end(), random);
  std::vector<Atom> produced = gold;
  for (Atom& atom : produced) {
    for (int& variable : atom.variables) variable = variable == no_variable ? variable : names[variable];
  }
  EXPECT_EQ(best_mapping(produced, gold, 20'000'000).count, std::ssize(gold));
}

TEST(Mapping, BracketsTheBestWhenStopped) {
  std::mt19937 random(3);
  for (int round = 0; round < 10; ++round) {
    const std::vector<Atom> produced = random_atoms(30, 8, random);
    const std::vector<Atom> gold = random_atoms(30, 8, random);
    const Mapping exact = best_mapping(produced, gold, 100'000'000);
    ASSERT_EQ(exact.at_most, exact.count);
    for (const int steps : {1, 3000, 30'000}) {
      const Mapping stopped = best_mapping(produced, gold, steps);
      ASSERT_LE(stopped.count, exact.count);
      ASSERT_GE(stopped.at_most, exact.count);
      ASSERT_TRUE(steps > 1 || stopped.at_most > stopped.count);
    }
  }
}

}  // namespace
}  // namespace danwa::drs
