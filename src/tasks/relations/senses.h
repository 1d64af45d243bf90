#pragma once

#include <span>
#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa::relations {

/// Gives the relation the likeliest sense within the likeliest second level. `senses` are sorted, and
/// `scores` are a softmax's inputs for them.
void give_sense(DiscourseRelation& relation, std::span<const std::string> senses,
                std::span<const float> scores);

/// Whether a relation of this type has a sense.
inline bool takes_sense(const DiscourseRelation& relation) {
  return relation.type != "EntRel" && relation.type != "NoRel";
}

}  // namespace danwa::relations
