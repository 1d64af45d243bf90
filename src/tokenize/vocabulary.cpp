#include "tokenize/vocabulary.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace danwa {

void Vocabulary::add(std::string_view piece, std::int32_t id) {
  if (2 * ++count_ > slots_.size()) {
    for (const Entry& entry : std::exchange(slots_, std::vector<Entry>(8 * slots_.size()))) {
      if (entry.id != no_piece) slots_[slot_of(piece_of(entry))] = entry;
    }
  }
  slots_[slot_of(piece)] = {static_cast<std::uint32_t>(bytes_.size()),
                            static_cast<std::uint32_t>(piece.size()), id};
  bytes_ += piece;
  longest_ = std::max(longest_, piece.size());
}

std::size_t Vocabulary::slot_of(std::string_view piece) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = std::hash<std::string_view>()(piece) & mask;
  while (slots_[slot].id != no_piece && piece_of(slots_[slot]) != piece) slot = (slot + 1) & mask;
  return slot;
}

}  // namespace danwa
