#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace danwa {

inline constexpr std::int32_t no_piece = -1;

/// Pieces and their ids. It is flat because std::unordered_map's allocations would double the time that a
/// tokenizer takes to load.
class Vocabulary {
 public:
  struct Entry {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    std::int32_t id = no_piece;
  };

  /// A piece that is added again takes the new id.
  void add(std::string_view piece, std::int32_t id);

  /// The piece's id, or `no_piece`.
  std::int32_t find(std::string_view piece) const { return slots_[slot_of(piece)].id; }

  /// The bytes of the longest piece.
  std::size_t longest() const { return longest_; }

  /// Calls `visit(piece, id)` for every piece, in no set order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Entry& entry : slots_) {
      if (entry.id != no_piece) visit(piece_of(entry), entry.id);
    }
  }

 private:
  std::string_view piece_of(const Entry& entry) const { return {bytes_.data() + entry.start, entry.size}; }
  std::size_t slot_of(std::string_view piece) const;

  std::string bytes_;
  std::vector<Entry> slots_ = std::vector<Entry>(16);  // A power of two, at most half full.
  std::size_t count_ = 0;
  std::size_t longest_ = 0;
};

}  // namespace danwa
