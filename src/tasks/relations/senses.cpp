#include "tasks/relations/senses.h"

#include <algorithm>
#include <map>

#include "doc/relations.h"
#include "structure/split_decoders.h"

namespace danwa::relations {

void give_sense(DiscourseRelation& relation, std::span<const std::string> senses,
                std::span<const float> scores) {
  relation.senses.clear();
  relation.sense_probability.reset();
  if (!takes_sense(relation)) return;
  std::vector<float> chances(scores.begin(), scores.end());
  softmax(chances);
  std::map<std::string_view, float> levels;
  for (std::size_t i = 0; i < senses.size(); ++i) levels[second_level(senses[i])] += chances[i];
  std::size_t best = 0;
  const auto rank = [&](std::size_t i) { return std::pair(levels[second_level(senses[i])], chances[i]); };
  for (std::size_t i = 1; i < senses.size(); ++i) best = rank(i) > rank(best) ? i : best;
  relation.senses = {senses[best]};
  relation.sense_probability = std::min(1.0F, rank(best).first);
}

}  // namespace danwa::relations
