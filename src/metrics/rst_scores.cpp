#include "metrics/rst_scores.h"

#include <bit>

#include "doc/dependencies.h"
#include "structure/binarise.h"

namespace danwa {
namespace {

void count_arcs(const std::vector<Dependency>& gold, const std::vector<Dependency>& predicted,
                const Alignment& alignment, DocumentScores& scores) {
  const Boundaries& left = alignment.gold.units;
  const Boundaries& right = alignment.predicted.units;
  const auto place = [](const Boundaries& edus, int edu) {
    return edu == no_head ? std::optional<Span>() : Span{edus[edu], edus[edu + 1]};
  };
  scores.unlabelled_arcs = scores.labelled_arcs = {0, std::ssize(gold), std::ssize(predicted)};
  for (int one = 0, other = 0; one < std::ssize(gold) && other < std::ssize(predicted);) {
    const auto order = place(left, one) <=> place(right, other);
    if (std::is_eq(order) && place(left, gold[one].head) == place(right, predicted[other].head)) {
      ++scores.unlabelled_arcs.matched;
      scores.labelled_arcs.matched += gold[one].relation == predicted[other].relation;
    }
    one += std::is_lteq(order);
    other += std::is_gteq(order);
  }
}

}  // namespace

void RstScores::add(const Document& gold, const Document& predicted) {
  const Alignment alignment = align(gold, predicted);
  DocumentScores& scores = documents.emplace_back(DocumentScores{gold.id});
  scores.standard.segmentation = count_boundaries(alignment);
  if (agreement) agreement->add_segmentation(alignment);
  scores.has_trees = !gold.rst.empty() && !predicted.rst.empty();
  if (!scores.has_trees) return;

  const RstTree gold_tree = binarise(gold.rst);
  const RstTree predicted_tree = binarise(predicted.rst);
  Brackets expected = split_brackets(gold_tree, alignment.gold.units);
  Brackets found = split_brackets(predicted_tree, alignment.predicted.units);
  for_each_place(expected, found, [&](const Bracket* one, const Bracket* other) {
    scores.standard.add(one, other);
    const auto edus = static_cast<unsigned>((one ? one : other)->edus);
    by_length[static_cast<int>(std::bit_width(edus - 1))].add(one, other);
    ++confusion[{one ? one->relation : no_bracket, other ? other->relation : no_bracket}];
  });
  if (agreement) agreement->add_trees(alignment, std::move(expected), std::move(found));
  scores.rst_parseval = count_brackets(node_brackets(gold_tree, alignment.gold.units),
                                       node_brackets(predicted_tree, alignment.predicted.units));
  count_arcs(dependencies_of(gold_tree, scheme), dependencies_of(predicted_tree, scheme), alignment, scores);
}

}  // namespace danwa
