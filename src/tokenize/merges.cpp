#include "tokenize/merges.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <queue>
#include <span>
#include <utility>

namespace danwa {

Merges::Merges(const TokenizerFile& file) : slots_(std::bit_ceil(file.merges.size() + 1)) {
  const auto id_of = [&](const std::string& piece) {
    const std::int32_t id = file.vocabulary.find(piece);
    if (id == no_piece) file.fail(fmt::format("a merge names '{}', which is not in the vocabulary", piece));
    return id;
  };
  for (std::size_t half = 0; half < file.merges.size(); half += 2) {
    const std::string& left = file.merges[half];
    const std::string& right = file.merges[half + 1];
    const Merge merge{id_of(left), id_of(right), id_of(left + right), static_cast<std::int32_t>(half / 2)};
    slots_[slot_of(merge.left, merge.right)] = merge;
  }
}

std::size_t Merges::slot_of(std::int32_t left, std::int32_t right) const {
  const std::size_t mask = slots_.size() - 1;
  const std::uint64_t pair = static_cast<std::uint64_t>(left) << 32 | static_cast<std::uint32_t>(right);
  std::size_t slot = (pair * 0x9E3779B97F4A7C15 >> 38) & mask;  // Fibonacci hashing
  while (slots_[slot].joined != no_piece && (slots_[slot].left != left || slots_[slot].right != right)) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

void Merges::apply(std::vector<Subword>& pieces, std::size_t first) const {
  const std::span<Subword> word = std::span(pieces).subspan(first);
  const int size = static_cast<int>(word.size());
  struct Neighbours {
    int before;
    int after;
  };
  std::vector<Neighbours> links(size);
  for (int at = 0; at < size; ++at) links[at] = {at - 1, at + 1};
  const auto merge_at = [&](int at) {
    const bool paired = at >= 0 && word[at].id != no_piece && links[at].after < size;
    return paired ? slots_[slot_of(word[at].id, word[links[at].after].id)] : Merge{};
  };

  using RankAndPlace = std::pair<std::int32_t, int>;
  std::vector<RankAndPlace> room;
  room.reserve(size);
  std::priority_queue queue(std::greater<>(), std::move(room));
  const auto offer = [&](int at) {
    if (const Merge merge = merge_at(at); merge.joined != no_piece) queue.emplace(merge.rank, at);
  };
  for (int at = 0; at < size; ++at) offer(at);
  while (!queue.empty()) {
    const auto [rank, at] = queue.top();
    queue.pop();
    const Merge merge = merge_at(at);
    if (merge.joined == no_piece || merge.rank != rank) continue;  // A neighbour has changed since.
    const int gone = links[at].after;
    word[at] = {merge.joined, {word[at].span.start, word[gone].span.end}};
    word[gone].id = no_piece;
    links[at].after = links[gone].after;
    if (links[at].after < size) links[links[at].after].before = at;
    offer(links[at].before);
    offer(at);
  }
  const auto is_gone = [](const Subword& piece) { return piece.id == no_piece; };
  pieces.resize(first + (std::remove_if(word.begin(), word.end(), is_gone) - word.begin()));
}

}  // namespace danwa
