#include "tasks/coref/clusters.h"

#include <algorithm>
#include <map>

#include "doc/words.h"

namespace danwa::coref {
namespace {

using Members = std::vector<const Candidate*>;

bool crosses_any(const Candidate& candidate, const Members& members) {
  const auto crosses = [](const Mention& a, const Mention& b) {
    return a.first < b.first && b.first <= a.last && a.last < b.last;
  };
  for (auto member = members.rbegin(); member != members.rend(); ++member) {
    const Candidate& other = **member;
    if (other.anchor + nn::word_reach < candidate.mention.first) break;
    if (crosses(other.mention, candidate.mention) || crosses(candidate.mention, other.mention)) return true;
  }
  return false;
}

Entity entity_of(const Members& members, std::span<const std::string> types) {
  Entity entity;
  std::vector<float> votes(types.size());
  for (const Candidate* member : members) {
    entity.mentions.push_back(member->mention);
    for (std::size_t type = 0; type < types.size(); ++type) votes[type] += member->types[type];
  }
  entity.type = types[nn::best_of(votes)];
  return entity;
}

}  // namespace

std::vector<Entity> cluster(std::span<const Candidate> candidates, std::span<const std::vector<Link>> links,
                            std::span<const std::string> types) {
  // An entity goes by the index of its first candidate.
  std::vector<Members> members(candidates.size());
  std::vector<int> entity_at = nn::indices(0, static_cast<int>(candidates.size()));
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    std::map<int, float> shares;
    for (const Link& link : links[i]) shares[entity_at[link.antecedent]] += link.probability;
    float best = shares[entity_at[i]];
    for (const auto& [entity, share] : shares) {
      if (share <= best || crosses_any(candidates[i], members[entity])) continue;
      best = share;
      entity_at[i] = entity;
    }
    members[entity_at[i]].push_back(&candidates[i]);
  }
  std::vector<Entity> entities;
  for (const Members& group : members) {
    if (group.size() > 1 || (group.size() == 1 && group[0]->probability > 0.5F)) {
      entities.push_back(entity_of(group, types));
    }
  }
  sort_entities(entities);
  return entities;
}

}  // namespace danwa::coref
