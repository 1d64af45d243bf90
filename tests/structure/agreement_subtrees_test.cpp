#include "structure/agreement_subtrees.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "doc/check.h"
#include "doc/excerpt.h"
#include "doc/splits.h"
#include "structure/binarise.h"
#include "support/trees.h"

namespace danwa::testing {
namespace {

// A tree that follows `model` wherever it has the same span, but for a slip in one choice of `slip`.
std::vector<LabelledSplit> teacher_like(const std::vector<LabelledSplit>& model, int edus, unsigned slip,
                                        std::mt19937& random) {
  std::vector<LabelledSplit> splits;
  for (std::vector<std::pair<int, int>> spans = {{0, edus}}; !spans.empty();) {
    const int start = spans.back().first;
    const int end = spans.back().second;
    spans.pop_back();
    if (end - start < 2) continue;
    LabelledSplit node{{start, start + 1 + static_cast<int>(random() % (end - start - 1)), end},
                       {static_cast<Nuclearity>(random() % 3), random() % 2 == 0 ? "cause" : "list"}};
    for (const LabelledSplit& known : model) {
      if (known.split.start != start || known.split.end != end) continue;
      if (random() % slip != 0) node.split = known.split;
      if (random() % slip != 0) node.label.nuclearity = known.label.nuclearity;
      if (random() % slip != 0) node.label.relation = known.label.relation;
    }
    splits.push_back(node);
    spans.insert(spans.end(), {{start, node.split.cut}, {node.split.cut, end}});
  }
  return splits;
}

// The labelled spans of a tree inside EDUs `first` to `last`.
std::vector<std::pair<Split, Label>> inside(const RstTree& tree, int first, int last) {
  std::vector<std::pair<Split, Label>> found;
  for (const LabelledSplit& node : splits_of(tree)) {
    if (node.split.start >= first && node.split.end <= last + 1) found.emplace_back(node.split, node.label);
  }
  return found;
}

TEST(AgreementSubtrees, AreThoseOfBruteForce) {
  std::mt19937 random(1);
  std::size_t kept = 0;
  for (int round = 0; round < 300; ++round) {
    const int edus = 1 + static_cast<int>(random() % 20);
    const int fewest = 1 + static_cast<int>(random() % 4);
    const int most = fewest + static_cast<int>(random() % 12);
    const std::vector<LabelledSplit> model = teacher_like({}, edus, 1, random);
    std::vector<RstTree> trees(2 + random() % 3);
    for (RstTree& tree : trees) tree = tree_of(teacher_like(model, edus, 40, random), edus);

    // Longer ranges come first, so one that is agreed is the largest unless it lies in an earlier one.
    std::vector<std::pair<int, int>> expected;
    for (int size = std::min(most, edus); size >= fewest; --size) {
      for (int first = 0, last = size - 1; last < edus; ++first, ++last) {
        const auto own = inside(trees[0], first, last);
        const auto has_it = [&](const RstTree& tree) { return inside(tree, first, last) == own; };
        const auto covers = [&](std::pair<int, int> range) {
          return range.first <= first && last <= range.second;
        };
        if (std::ssize(own) == size - 1 && std::ranges::all_of(trees, has_it) &&
            std::ranges::none_of(expected, covers))
          expected.emplace_back(first, last);
      }
    }
    std::ranges::sort(expected);

    Joins shared = joins_of(trees[0]);
    for (const RstTree& tree : trees) keep_shared(shared, joins_of(tree));
    std::vector<std::pair<int, int>> found;
    for (const int node : agreement_subtrees(trees[0], shared, fewest, most))
      found.emplace_back(trees[0].nodes[node].first, trees[0].nodes[node].last);
    ASSERT_EQ(found, expected) << brackets(trees[0]) << '\n' << brackets(trees[1]);
    kept += found.size();
  }
  EXPECT_GT(kept, 400);
}

TEST(AgreementSubtrees, OfATreebankAreValidDocuments) {
  RandomDocuments documents(5, true);
  for (int round = 0; round < 200; ++round) {
    Document document = documents.next();
    document.rst = binarise(document.rst);
    std::size_t edu = 0;
    for (const int node : agreement_subtrees(document.rst, joins_of(document.rst), 1, 5)) {
      const Document part = excerpt(document, node);
      check(part, "excerpt");
      ASSERT_EQ(part.paragraphs.back().span.end, part.text.size());
      for (const Span span : part.edus) ASSERT_EQ(part.slice(span), document.slice(document.edus.at(edu++)));
    }
    ASSERT_EQ(edu, document.edus.size());
  }
}

}  // namespace
}  // namespace danwa::testing
