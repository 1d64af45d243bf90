#pragma once

#include "tasks/coref/mentions.h"

namespace danwa::coref {

/// A candidate's antecedent or, for having none, the candidate itself.
struct Link {
  int antecedent = 0;
  float probability = 0;
};

/// From left to right, each candidate joins the entity whose links are together the likeliest, or starts one.
/// No two mentions of an entity cross, which brackets could not show. A candidate that stays alone is kept if
/// it is more likely a mention than not.
std::vector<Entity> cluster(std::span<const Candidate> candidates, std::span<const std::vector<Link>> links,
                            std::span<const std::string> types);

}  // namespace danwa::coref
