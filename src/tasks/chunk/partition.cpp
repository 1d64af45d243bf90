#include "tasks/chunk/partition.h"

#include <algorithm>
#include <deque>

namespace danwa::chunking {

double size_cost(std::int64_t size, std::int64_t limit) {
  // A reward, so that a cut that breaks next to nothing is made even where the limit does not force it.
  constexpr double per_chunk = -3;
  constexpr double per_crumb = 60;
  const double shortfall = std::max(0.0, 1 - 2 * static_cast<double>(size) / static_cast<double>(limit));
  return per_chunk + per_crumb * shortfall * shortfall;
}

// The least-weight subsequence (Hirschberg and Larmore 1987). As the size cost is convex, a later start that
// once beats an earlier one does so for every later end, so a queue holds each start with its range of ends.
std::vector<int> partition(std::span<const Extent> pieces, std::int64_t limit) {
  const int count = static_cast<int>(pieces.size());
  std::vector<double> cost_before(count + 1);
  std::vector<int> best_start(count);
  const auto size = [&](int first, int last) { return pieces[last].to - pieces[first].from; };
  const auto cost = [&](int first, int last) {
    return cost_before[first] + pieces[first].cut_cost + size_cost(size(first, last), limit);
  };
  const auto beats = [&](int later, int earlier, int last) {
    return pieces[earlier].repeated + size(earlier, last) > limit || cost(later, last) < cost(earlier, last);
  };
  struct Reign {
    int start;
    int since;
  };
  std::deque<Reign> queue;
  for (int piece = 0; piece < count; ++piece) {
    while (!queue.empty() && beats(piece, queue.back().start, std::max(piece, queue.back().since))) {
      queue.pop_back();
    }
    int since = piece;
    for (int end = count; !queue.empty() && since < end;) {
      const int middle = since + (end - since) / 2;
      if (middle > queue.back().since && beats(piece, queue.back().start, middle)) {
        end = middle;
      } else {
        since = middle + 1;
      }
    }
    if (since < count) queue.push_back({piece, since});
    while (queue.size() > 1 && queue[1].since <= piece) queue.pop_front();
    best_start[piece] = queue.front().start;
    cost_before[piece + 1] = cost(best_start[piece], piece);
  }
  std::vector<int> starts;
  for (int end = count; end > 0; end = starts.back()) starts.push_back(best_start[end - 1]);
  std::ranges::reverse(starts);
  return starts;
}

}  // namespace danwa::chunking
