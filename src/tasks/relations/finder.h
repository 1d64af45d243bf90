#pragma once

#include "tasks/relations/network.h"

namespace danwa::relations {

/// The relations whose connective or second sentence starts in these units, in that order.
std::vector<DiscourseRelation> relations_in(const Network& network, const nn::Backend& backend,
                                            const Text& text, nn::Range units, Threads& threads);

/// `relations` has one for each of the pairs.
void give_senses(const Network& network, const nn::Backend& backend, const Network::PairStates& pairs,
                 std::span<DiscourseRelation* const> relations);

}  // namespace danwa::relations
