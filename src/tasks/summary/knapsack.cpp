#include "tasks/summary/knapsack.h"

#include <algorithm>

namespace danwa {
namespace {

/// An item in preorder, under a root at place 0 that has no size.
struct Entry {
  int item = -1;
  int parent = 0;
  int end = 0;  ///< The place after its subtree.
  std::int64_t size = 0;
  double worth = 0;
};

/// Each node's largest child comes last, so that few subtrees end at different places above any one node.
std::vector<Entry> in_preorder(std::span<const KnapsackItem> items) {
  std::vector<std::vector<int>> children(items.size() + 1);  // The first is the root's.
  for (int item = 0; item < std::ssize(items); ++item) children[items[item].parent + 1].push_back(item);
  std::vector<int> order = {-1};
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const int child : children[order[next] + 1]) order.push_back(child);
  }
  std::vector<int> counts(children.size(), 1);
  for (std::size_t at = items.size(); at > 0; --at)
    counts[items[order[at]].parent + 1] += counts[order[at] + 1];
  std::vector<Entry> entries(children.size());
  std::vector<int> places(children.size());
  entries[0].end = counts[0];
  for (const int item : order) {
    std::ranges::stable_sort(children[item + 1], {}, [&](int child) { return counts[child + 1]; });
    int place = places[item + 1] + 1;
    for (const int child : children[item + 1]) {
      places[child + 1] = place;
      entries[place] = {child, places[item + 1], place + counts[child + 1], items[child].size,
                        items[child].worth};
      place = entries[place].end;
    }
  }
  return entries;
}

/// What a buyer takes who pays `price` for each unit of size.
std::vector<bool> bought_at(const std::vector<Entry>& entries, double price) {
  std::vector<double> gains(entries.size());
  for (std::size_t place = entries.size() - 1; place > 0; --place) {
    gains[place] += entries[place].worth - price * static_cast<double>(entries[place].size);
    gains[entries[place].parent] += std::max(gains[place], 0.0);
  }
  std::vector<bool> taken(entries.size(), true);
  for (std::size_t place = 1; place < entries.size(); ++place) {
    taken[place] = taken[entries[place].parent] && gains[place] > 0;
  }
  return taken;
}

std::int64_t size_of(const std::vector<Entry>& entries, const std::vector<bool>& taken) {
  std::int64_t size = 0;
  for (std::size_t place = 0; place < entries.size(); ++place) size += taken[place] ? entries[place].size : 0;
  return size;
}

/// The best bargains that fit: all that is bought at the lowest price that keeps within the capacity, then
/// what fits of that which just misses it.
std::vector<bool> take_bargains(const std::vector<Entry>& entries, std::int64_t capacity) {
  double cheap = 0;
  double dear = 1;
  for (const Entry& entry : entries) dear += entry.worth;
  for (int step = 0; step < 60; ++step) {
    const double price = (cheap + dear) / 2;
    (size_of(entries, bought_at(entries, price)) > capacity ? cheap : dear) = price;
  }
  std::vector<bool> taken = bought_at(entries, dear);
  const std::vector<bool> next_best = bought_at(entries, cheap);
  std::int64_t room = capacity - size_of(entries, taken);
  for (std::size_t place = 1; place < entries.size(); ++place) {
    const Entry& entry = entries[place];
    if (taken[place] || !next_best[place] || !taken[entry.parent] || entry.size > room) continue;
    taken[place] = true;
    room -= entry.size;
  }
  return taken;
}

/// Adds the best items for `capacity` to those taken. From the last place back, the best worth of the places
/// from here on is that of taking this item and going on, or of skipping its subtree.
void fill_exactly(const std::vector<Entry>& entries, std::int64_t capacity, std::vector<bool>& taken) {
  const std::size_t width = capacity + 1;
  std::vector<std::uint8_t> takes(entries.size() * width);
  // The rows of the places that an earlier item can still skip to, the nearest on top.
  std::vector<std::pair<int, std::vector<double>>> rows = {{entries[0].end, std::vector<double>(width)}};
  for (int place = static_cast<int>(entries.size()) - 1; place > 0; --place) {
    const Entry& entry = entries[place];
    const double* next = rows.back().second.data();
    auto skipped = rows.end() - 1;
    while (skipped->first != entry.end) --skipped;
    std::vector<double> row = skipped->second;
    const std::size_t size = taken[place] ? 0 : entry.size;
    for (std::size_t room = size; room < width; ++room) {
      const double with = next[room - size] + entry.worth;
      takes[place * width + room] = with >= row[room];
      row[room] = std::max(row[room], with);
    }
    rows.erase(skipped + (entry.end == entries[entry.parent].end ? 1 : 0), rows.end());
    rows.emplace_back(place, std::move(row));
  }
  for (int place = 1; place < std::ssize(entries);) {
    if (!takes[place * width + capacity]) {
      place = entries[place].end;
      continue;
    }
    if (!taken[place]) capacity -= entries[place].size;
    taken[place++] = true;
  }
}

}  // namespace

std::vector<bool> tree_knapsack(std::span<const KnapsackItem> items, std::int64_t capacity,
                                std::int64_t most_cells) {
  const std::vector<Entry> entries = in_preorder(items);
  std::vector<bool> taken(entries.size(), true);
  if (size_of(entries, taken) > capacity) {
    const std::int64_t exact = std::min(capacity, most_cells / std::ssize(items));
    taken.assign(entries.size(), false);
    if (exact < capacity) taken = take_bargains(entries, capacity - exact / 2);
    fill_exactly(entries, std::min(exact, capacity - size_of(entries, taken)), taken);
  }
  std::vector<bool> chosen(items.size());
  for (std::size_t place = 1; place < entries.size(); ++place) chosen[entries[place].item] = taken[place];
  return chosen;
}

}  // namespace danwa
