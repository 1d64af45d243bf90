#pragma once

#include <cstdint>
#include <vector>

#include "danwa/document.h"

/// The subtrees on which several parsers agree (Kobayashi 2023, algorithms 1 to 4), in linear time.
///
/// In a binary tree each boundary between two EDUs is the cut of one node. So the count of equal spans that
/// the thesis keeps in a dictionary is a comparison of two arrays here.
namespace danwa {

/// For each boundary between EDUs, a hash of the span, nuclearity and relation of the node that is cut there,
/// or `no_join`. The letter case of a relation does not matter.
using Joins = std::vector<std::uint64_t>;
inline constexpr std::uint64_t no_join = 0;

Joins joins_of(const RstTree& binary);

/// Keeps the joins that `other`, which is over as many EDUs, has too.
void keep_shared(Joins& joins, const Joins& other);

/// The largest subtrees of `fewest` to `most` EDUs in which every join is `shared`, as indices of nodes. They
/// are in text order and do not overlap.
std::vector<int> agreement_subtrees(const RstTree& binary, const Joins& shared, int fewest, int most);

}  // namespace danwa
